import { definePlugin } from "../../plugin/index.ts";
import { defineTool, tools } from "../../ui/index.ts";
import { AssetForm } from "../asset-editor/editor.tsx";
import { SoundEffect } from "../audio/schema.ts";
import { soundEditor } from "../sound-editor/editor.tsx";
import { assetEditors } from "../tools/commands.ts";
import { type DesignerSession, openDesigner } from "./designer-session.ts";
import { DesignerWindow } from "./designer-window.tsx";

const designerTool = defineTool<DesignerSession>({
  id: "sound-designer",
  title: "Sound Designer",
  icon: "speaker",
  floating: { width: 860, height: 720 },
  windows: [
    { id: "waveform", Body: DesignerWindow },
    { id: "fields", title: "Sound", side: "right", size: 400, Body: AssetForm },
  ],
  open: openDesigner,
});

export const soundDesigner = definePlugin({
  id: "sound-designer/editor",
  requires: [soundEditor.id],
  activate(context) {
    context.add(tools, designerTool);
    context.add(assetEditors, { type: SoundEffect.name, tool: designerTool.id });
  },
});
