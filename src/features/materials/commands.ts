import { z } from "zod";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fileNameOf, gltfMaterialWriters, normalisePath } from "../../project/index.ts";
import { describeNodes, type SceneNode } from "../../scene/index.ts";
import { heldElsewhere, removeIfUnused, resourceMakers } from "../resources/commands.ts";
import { textureSchema } from "../textures/schema.ts";
import { applyPaint, inlineMaterialsOf, loadPaint, textureMaker } from "./apply.ts";
import { materialWriter } from "./gltf-material.ts";
import { materialSchema } from "./schema.ts";

export { canPaintWith, loadPaint, paintReference, peekPaint, readableId } from "./apply.ts";
export { materialWriter } from "./gltf-material.ts";
export { writeSlot } from "./gltf-textures.ts";

const apply = defineCommand({
  id: "material.apply",
  title: "Apply Material or Texture",
  unlisted: true,
  args: z.strictObject({ ids: z.array(z.string()).min(1), path: z.string() }),
  async run({ editor, tab: { scene, document } }, args) {
    const { project } = editor;
    const path = normalisePath(args.path);
    const paint = await project.work.run(`Reading ${fileNameOf(path)}`, () => loadPaint(project, path));
    const targets = (): SceneNode[] => args.ids.map((id) => scene.requireNode(id));
    const replaced = inlineMaterialsOf(scene, targets());
    const held = await heldElsewhere(editor, document, replaced);
    const nodes = targets();
    document.transact(`Apply ${fileNameOf(path)} to ${describeNodes(nodes)}`, (transaction) => {
      applyPaint(transaction, scene, nodes, paint);
      // So that trying texture after texture leaves no litter.
      for (const id of replaced) if (!held.has(id)) removeIfUnused(transaction, document, id);
    });
  },
});

export const materialCommands = definePlugin({
  id: "materials/commands",
  requires: [materialSchema.id, textureSchema.id],
  activate(context) {
    context.add(commands, apply);
    context.add(gltfMaterialWriters, materialWriter);
    context.add(resourceMakers, textureMaker);
  },
});
