import { z } from "zod";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fileNameOf, gltfMaterialWriters, normalisePath } from "../../project/index.ts";
import { describeNodes } from "../../scene/index.ts";
import { resourceMakers } from "../resources/commands.ts";
import { textureSchema } from "../textures/schema.ts";
import { applyPaint, loadPaint, textureMaker } from "./apply.ts";
import { materialWriter } from "./gltf-material.ts";
import { materialSchema } from "./schema.ts";

const apply = defineCommand({
  id: "material.apply",
  title: "Apply Material or Texture",
  unlisted: true,
  args: z.strictObject({ ids: z.array(z.string()).min(1), path: z.string() }),
  async run({ editor: { project }, tab: { scene } }, args) {
    const path = normalisePath(args.path);
    const paint = await project.work.run(`Reading ${fileNameOf(path)}`, () => loadPaint(project, path));
    const nodes = args.ids.map((id) => scene.requireNode(id));
    scene.document.transact(`Apply ${fileNameOf(path)} to ${describeNodes(nodes)}`, (transaction) =>
      applyPaint(transaction, scene, nodes, paint),
    );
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
