import { z } from "zod";
import { commands, defineCommand, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";

const undo = defineCommand({
  id: "edit.undo",
  needsRest: true,
  title: "Undo",
  whileTyping: "untouched",
  disabled: ({ tab: { document } }) =>
    document.history.undoLabel === undefined && !document.openTransaction ? "Nothing to undo" : undefined,
  run: ({ tab }) => tab.document.undo(),
});

const redo = defineCommand({
  id: "edit.redo",
  needsRest: true,
  title: "Redo",
  whileTyping: "untouched",
  disabled: ({ tab }) => (tab.document.history.redoLabel === undefined ? "Nothing to redo" : undefined),
  run: ({ tab }) => tab.document.redo(),
});

const jump = defineCommand({
  id: "history.jump",
  needsRest: true,
  title: "Jump to Step",
  unlisted: true,
  args: z.strictObject({ step: z.int().min(0) }),
  run({ editor, tab: { document } }, { step }) {
    const last = document.history.states.length - 1;
    if (step > last) throw new UserError(`There is no step ${step}. The history runs from 0 to ${last}.`);
    editor.cancelGesture();
    for (let left = document.history.position - step; left > 0; left--) document.undo();
    for (let left = step - document.history.position; left > 0; left--) document.redo();
  },
});

export const historyCommands = definePlugin({
  id: "history/commands",
  activate(context) {
    context.add(commands, undo, redo, jump);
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
