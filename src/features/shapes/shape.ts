import { defineComponent, field, NODE_TYPE, type ValuesOf } from "../../document/index.ts";
import { SOLID_FIELDS } from "../meshes/schema.ts";

export const SHAPE_KINDS = [
  "box",
  "plane",
  "sphere",
  "cylinder",
  "cone",
  "capsule",
  "wedge",
  "stairs",
  "arch",
  "room",
] as const;
export type ShapeKind = (typeof SHAPE_KINDS)[number];

const forKinds = (...values: ShapeKind[]): { field: string; values: ShapeKind[] } => ({
  field: "kind",
  values,
});

export const Shape = defineComponent({
  name: "Shape",
  icon: "box",
  tint: "clay",
  space: "3d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    kind: field.enum({ values: SHAPE_KINDS, label: "Type" }),
    size: field.vec3({
      default: [1, 1, 1],
      min: 0,
      max: 1e6,
      step: 0.01,
      tooltip: "Metres. Children don't scale",
    }),
    steps: field.number({
      default: 8,
      min: 1,
      max: 256,
      integer: true,
      slider: false,
      shownWhen: forKinds("stairs"),
    }),
    sides: field.number({
      default: 32,
      min: 3,
      max: 128,
      integer: true,
      slider: false,
      tooltip: "Of a whole circle",
      shownWhen: forKinds("sphere", "cylinder", "cone", "capsule", "arch"),
    }),
    thickness: field.number({
      default: 0.25,
      min: 0.001,
      max: 1e6,
      step: 0.01,
      unit: "m",
      tooltip: "Of a room's walls and floor, or of an arch around its opening",
      shownWhen: forKinds("arch", "room"),
    }),
    filled: field.boolean({
      tooltip: "Makes it the opening and not the frame, for cutting an arched doorway",
      shownWhen: forKinds("arch"),
    }),
    ...SOLID_FIELDS,
  },
});

export type ShapeValues = ValuesOf<typeof Shape.fields>;

/** A side of zero would leave the shape with no normals to light it by and no inverse to pick it by. */
const THINNEST = 1e-4;

export function solidSize(size: ShapeValues["size"]): ShapeValues["size"] {
  if (size[0] >= THINNEST && size[1] >= THINNEST && size[2] >= THINNEST) return size;
  return [Math.max(size[0], THINNEST), Math.max(size[1], THINNEST), Math.max(size[2], THINNEST)];
}
