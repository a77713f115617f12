import { definePlugin } from "../../plugin/index.ts";
import { nodeDrawers } from "../../render/index.ts";
import { textureSchema } from "../textures/schema.ts";
import { EffectDrawing } from "./effect-drawing.ts";
import { Particles, particleSchema } from "./schema.ts";

export const particleDraw = definePlugin({
  id: "particles/draw",
  requires: [particleSchema.id, textureSchema.id],
  activate: (context) =>
    context.add(nodeDrawers, {
      component: Particles.name,
      create: (node, host) => new EffectDrawing(node, host),
    }),
});
