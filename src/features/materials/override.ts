import { defineComponent, field, type JsonObject, readValues } from "../../document/index.ts";
import { isEmbeddedMaterial, type MeshPart, type MeshSource, NO_PARTS } from "../../scene/index.ts";

export const MaterialOverride = defineComponent({
  name: "MaterialOverride",
  icon: "material",
  space: "3d",
  omitDefaults: true,
  fields: {
    material: field.resource({
      type: "Material",
      tooltip: "Is drawn in place of the model's own. Add this to a mesh inside the model",
    }),
  },
});

/** Equal parts must stay the same objects, or a node that only moves would be drawn anew. */
const made = new WeakMap<JsonObject, WeakMap<readonly MeshPart[], readonly MeshPart[]>>();

export const materialOverrides: MeshSource = {
  component: MaterialOverride.name,
  parts: () => NO_PARTS,
  rework(parts, stored) {
    const { material } = readValues(MaterialOverride, stored);
    if (!material) return parts;
    const known = made.get(stored) ?? new WeakMap();
    const reworked =
      known.get(parts) ??
      parts.map((part) => (isEmbeddedMaterial(part.material) ? { ...part, material } : part));
    made.set(stored, known.set(parts, reworked));
    return reworked;
  },
};
