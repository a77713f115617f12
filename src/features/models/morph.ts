import { defineComponent, field } from "../../document/index.ts";

/** A model gives it to each of its meshes that has morph targets. */
export const Morph = defineComponent({
  name: "Morph",
  icon: "mesh",
  tint: "clay",
  unlisted: true,
  omitDefaults: true,
  fields: {
    weights: field.map({
      of: field.number({ min: -10, max: 10, step: 0.005, slider: false }),
      tooltip: "How much of each of the mesh's morph targets shows, usually from 0 to 1",
    }),
  },
});
