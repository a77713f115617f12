import { type ReactNode, useEffect } from "react";
import { commands, keyBindings, menuItems, TOOL_CONTEXT } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { docking, openTools, shellLayers, tabCommands, useEditor } from "../../ui/index.ts";
import { closeTool, openTool, redoInTool, saveTool, undoInTool } from "./tool-commands.ts";

function LeavingGuard(): ReactNode {
  const editor = useEditor();
  useEffect(() => {
    const guard = (event: Event): void => {
      if (editor.service(openTools).hasUnsavedWork) event.preventDefault();
    };
    addEventListener("beforeunload", guard);
    return () => removeEventListener("beforeunload", guard);
  }, [editor]);
  return null;
}

export const toolEditor = definePlugin({
  id: "tools/editor",
  requires: ["tools/commands"],
  activate(context) {
    context.add(commands, openTool, saveTool, closeTool, undoInTool, redoInTool);
    context.add(tabCommands, { gesture: "close tool", command: closeTool.id });
    context.add(shellLayers, { id: "unsaved tools", Body: LeavingGuard });
    context.add(
      keyBindings,
      { chord: "Mod+S", command: saveTool.id, context: TOOL_CONTEXT },
      { chord: "Mod+Z", command: undoInTool.id, context: TOOL_CONTEXT },
      { chord: "Mod+Shift+Z", command: redoInTool.id, context: TOOL_CONTEXT },
      { chord: "Mod+Y", command: redoInTool.id, context: TOOL_CONTEXT },
      { chord: "Alt+W", command: closeTool.id, context: TOOL_CONTEXT },
    );
    context.add(
      menuItems,
      { menu: "file", group: "1 open", command: "asset.open", icon: "file" },
      {
        menu: "panel",
        group: "9 close",
        id: "close tool",
        generate(editor, { panel }) {
          const owner = editor.service(docking).find(panel)?.owner;
          if (!owner) return [];
          const args = { key: owner.address.key };
          return [{ command: closeTool.id, args, label: `Close ${owner.title}`, icon: "close" }];
        },
      },
    );
  },
});
