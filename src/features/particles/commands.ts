import { definePlugin } from "../../plugin/index.ts";
import { gltfComponentWriters, placers } from "../../project/index.ts";
import { EFFECT_SUFFIX, Particles, particleSchema } from "./schema.ts";

export const particleCommands = definePlugin({
  id: "particles/commands",
  requires: [particleSchema.id],
  activate(context) {
    context.add(placers, {
      id: "particle-effect",
      suffixes: [EFFECT_SUFFIX],
      nodeFor: (effect) => ({ components: { [Particles.name]: { effect } } }),
    });
    context.add(gltfComponentWriters, {
      component: Particles.name,
      write: (_stored, _target, output) =>
        output.warn("glTF has no particles: their nodes are kept, and their effects are left out."),
    });
  },
});
