import { IconChalkboard } from "@tabler/icons-react";
import { whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, lazyPart, tools } from "../../ui/index.ts";
import { AssetSession, assetEditorBase, resourceStore } from "../asset-editor/editor.tsx";
import { assetEditors } from "../tools/commands.ts";
import { liveBoards } from "./live-boards.ts";
import { Blackboard, blackboardSchema } from "./schema.ts";

export { liveBoards };

const boardTool = defineTool<AssetSession>({
  id: "blackboard",
  title: "Blackboard Editor",
  icon: "blackboard",
  floating: { width: 600, height: 360 },
  windows: [
    { id: "keys", Body: lazyPart(async () => ({ default: (await import("./key-table.tsx")).KeyTable })) },
  ],
  open: (context) => AssetSession.open(context, resourceStore(context.editor)),
});

export const blackboardEditor = definePlugin({
  id: "blackboards/editor",
  requires: [blackboardSchema.id, assetEditorBase.id, "simulate/commands"],
  activate(context) {
    context.add(icons, { name: "blackboard", Svg: IconChalkboard });
    context.add(tools, boardTool);
    context.add(assetEditors, { type: Blackboard.name, tool: boardTool.id });
    whileEditing(context, (editor) => editor.service(liveBoards).start());
  },
});
