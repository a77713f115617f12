import { componentTypes, resourceSuffix, resourceTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { ParticleEffect, Particles } from "./effect.ts";

export { ParticleEffect, Particles } from "./effect.ts";

export const EFFECT_SUFFIX = resourceSuffix(ParticleEffect.name);

export const particleSchema = definePlugin({
  id: "particles/schema",
  activate(context) {
    context.add(resourceTypes, ParticleEffect);
    context.add(componentTypes, Particles);
  },
});
