import { resourceTypeOfPath } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fileNameOf } from "../../project/index.ts";
import { FILE_RESOURCES, type SceneNode } from "../../scene/index.ts";
import { defineTool, type Thumbnailer, thumbnailers, tools } from "../../ui/index.ts";
import { AssetForm, AssetSession, resourceStore } from "../asset-editor/editor.tsx";
import { photograph } from "../thumbnails/editor.tsx";
import { assetEditors } from "../tools/commands.ts";
import { type DropAction, dropActions } from "../viewport/editor.tsx";
import { applyPaint, canPaintWith, materialSlotOf, peekPaint } from "./apply.ts";
import { Material } from "./schema.ts";

const materialTool = defineTool<AssetSession>({
  id: "material",
  title: "Material Editor",
  icon: "material",
  floating: { width: 720, height: 540 },
  preview: { camera: "orbit", floor: true },
  windows: [
    { id: "preview" },
    { id: "fields", title: "Material", side: "right", size: 320, Body: AssetForm },
  ],
  async open(context) {
    const session = await AssetSession.open(context, resourceStore(context.editor));
    // The session stands in for its file, so the preview follows each edit as the scene does.
    const material = { path: session.path };
    context.preview?.show([
      { id: "ball", position: [-0.6, 0, -0.2], components: { Shape: { kind: "sphere", material } } },
      { id: "cube", position: [0.6, 0, 0.2], components: { Shape: { material } } },
    ]);
    return session;
  },
});

function whyNotPaint({ tab: { scene, scopes } }: Editor, node: SceneNode): string | undefined {
  if (scene.isLocked(node)) return `"${node.label}" is locked`;
  if (!scopes.allows(node)) return `"${node.label}" is outside what is being edited`;
  return materialSlotOf(scene, node)
    ? undefined
    : `"${node.label}" is no shape, so it keeps its own materials`;
}

const paintOnDrop: DropAction = {
  id: "materials",
  accepts: ({ registry, tab }, path) => !tab.scene.is2d && canPaintWith(registry, path),
  preview(editor, path, node) {
    const paint = whyNotPaint(editor, node) === undefined ? peekPaint(editor.project, path) : undefined;
    return paint && ((transaction) => applyPaint(transaction, editor.tab.scene, [node], paint));
  },
  async drop(editor, path, node) {
    const problem = node ? whyNotPaint(editor, node) : `Drop ${fileNameOf(path)} on a shape to paint it`;
    if (problem) editor.log.warn(`${problem}.`);
    else await editor.invoke("material.apply", { ids: [node?.id], path });
  },
};

const materialPictures: Thumbnailer = {
  id: "materials",
  accepts: ({ registry }, path) => resourceTypeOfPath(registry, path)?.name === Material.name,
  async render(editor, path, signal, uses) {
    // First by itself, so that a broken file gives its error and no picture of a placeholder.
    await editor.project.assets.load(FILE_RESOURCES, path);
    const ball = { id: "ball", components: { Shape: { kind: "sphere", material: { path } } } };
    return photograph(editor, { nodes: [ball] }, signal, uses);
  },
};

export const materialEditor = definePlugin({
  id: "materials/editor",
  requires: ["materials/commands", "shapes/schema", "asset-editor/editor", "thumbnails/editor"],
  activate(context) {
    context.add(tools, materialTool);
    context.add(assetEditors, { type: Material.name, tool: materialTool.id });
    context.add(dropActions, paintOnDrop);
    context.add(thumbnailers, materialPictures);
  },
});
