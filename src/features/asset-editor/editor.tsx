import { definePlugin } from "../../plugin/index.ts";
import { defineTool, tools } from "../../ui/index.ts";
import { assetEditors } from "../tools/commands.ts";
import { AssetForm } from "./asset-form.tsx";
import { AssetSession } from "./asset-session.ts";
import { RESOURCE_TOOL } from "./self-saving.ts";
import { resourceStore } from "./stores.ts";

export { AssetForm, AssetToolbar } from "./asset-form.tsx";
export { AssetSession, type AssetStore, MAIN_RECORD } from "./asset-session.ts";
export { importSettingsStore, resourceStore } from "./stores.ts";

/** Opens any resource whose type has no editor of its own. */
const resourceTool = defineTool<AssetSession>({
  id: RESOURCE_TOOL,
  title: "Resource Editor",
  icon: "file",
  floating: { width: 400, height: 440 },
  windows: [{ id: "fields", Body: AssetForm }],
  open: (context) => AssetSession.open(context, resourceStore(context.editor)),
});

export const assetEditorBase = definePlugin({
  id: "asset-editor/editor",
  requires: ["tools/editor", "inspector/editor", "scene-files/editor"],
  activate(context) {
    context.add(tools, resourceTool);
    context.add(assetEditors, { type: "Resource", tool: resourceTool.id });
  },
});

export { openSelfSaving } from "./self-saving.ts";
