import { z } from "zod";
import { encodingByMark } from "../../document/index.ts";
import { commands, defineCommand, type Editor } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import {
  blockNameOfPath,
  hasSuffix,
  normalisePath,
  SCENE_SUFFIX,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";
import {
  type AssetEditor,
  assetEditors,
  assetKinds,
  findAssetEditor,
  findTextEditor,
} from "./asset-editors.ts";

export {
  type AssetEditor,
  type AssetKind,
  assetEditors,
  assetKinds,
  findAssetEditor,
  findAssetKind,
} from "./asset-editors.ts";

function isText(bytes: Uint8Array): boolean {
  try {
    return !new TextDecoder(encodingByMark(bytes), { fatal: true }).decode(bytes).includes("\0");
  } catch {
    return false;
  }
}

/** The editor writes these beside the files that people open. */
function isSideFile(path: string): boolean {
  return hasSuffix(path, SIDECAR_SUFFIX) || blockNameOfPath(path) !== undefined;
}

async function editorFor({ registry, project }: Editor, path: string): Promise<AssetEditor> {
  const claimed = findAssetEditor(registry, path);
  if (claimed && project.listing.value.has(path)) return claimed;
  const file = await project.work.run("Reading the file", () => project.files.read(path));
  if (!file) throw new UserError(`${path} does not exist.`);
  const found = claimed ?? (isText(file.bytes) ? findTextEditor(registry) : undefined);
  if (!found) throw new UserError(`Nothing here opens ${path}. A plugin can add an editor for it.`);
  return found;
}

const openAsset = defineCommand({
  id: "asset.open",
  title: "Open File…",
  inTools: true,
  args: z.strictObject({ path: z.string().optional(), line: z.int().min(1).optional() }),
  async run({ editor, dialogs }, { path: given, line }) {
    if (given === undefined && !dialogs) throw new UserError('asset.open needs {"path": …}.');
    const items = [...editor.project.listing.value.keys()].filter((path) => !isSideFile(path)).sort();
    const chosen = given ?? (await dialogs?.pick({ title: "Open File", items, empty: "No file matches." }));
    if (chosen === undefined) return undefined;
    const path = normalisePath(chosen);
    const found = await editorFor(editor, path);
    const [command, args] =
      "tool" in found ? ["tool.open", { id: found.tool, path, line }] : [found.command, { path }];
    // A person may be asked what to do with a tool's unsaved work, and a script may not.
    return dialogs ? editor.invoke(command, args) : editor.run(command, args);
  },
});

export const assetEditorCommands = definePlugin({
  id: "tools/commands",
  requires: ["scene-files/commands"],
  activate(context) {
    context.add(commands, openAsset);
    context.add(assetKinds, { name: "Scene", extensions: [SCENE_SUFFIX] });
    context.add(assetEditors, { type: "Scene", command: "scene.open" });
  },
});
