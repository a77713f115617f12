import { commands, defineCommand, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";

const undo = defineCommand({
  id: "edit.undo",
  title: "Undo",
  whileTyping: "untouched",
  disabled: ({ tab: { document } }) =>
    document.history.undoLabel === undefined && !document.openTransaction ? "Nothing to undo" : undefined,
  run: ({ tab }) => tab.document.undo(),
});

const redo = defineCommand({
  id: "edit.redo",
  title: "Redo",
  whileTyping: "untouched",
  disabled: ({ tab }) => (tab.document.history.redoLabel === undefined ? "Nothing to redo" : undefined),
  run: ({ tab }) => tab.document.redo(),
});

export const historyCommands = definePlugin({
  id: "history/commands",
  activate(context) {
    context.add(commands, undo, redo);
    context.add(
      keyBindings,
      { chord: "Mod+Z", command: undo.id },
      { chord: "Mod+Shift+Z", command: redo.id },
      { chord: "Mod+Y", command: redo.id },
    );
    context.add(
      menuItems,
      { menu: "edit", group: "1 history", command: undo.id, icon: "undo" },
      { menu: "edit", group: "1 history", command: redo.id, icon: "redo" },
    );
  },
});
