import { defineResource, field, resourceTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

export const Material = defineResource({
  name: "Material",
  icon: "material",
  omitDefaults: true,
  fields: {
    color: field.color({ default: "#ffffff" }),
    roughness: field.number({ default: 0.8, min: 0, max: 1, step: 0.005 }),
    metalness: field.number({ default: 0, min: 0, max: 1, step: 0.005 }),
    emissive: field.color({ default: "#000000", tooltip: "The light that the surface gives off by itself" }),
    opacity: field.number({ default: 1, min: 0, max: 1, step: 0.005 }),
    grid: field.boolean({ tooltip: "Draws a line every metre, as on a shape with no material" }),
  },
});

export const materialSchema = definePlugin({
  id: "materials/schema",
  activate: (context) => context.add(resourceTypes, Material),
});
