import {
  defineComponent,
  field,
  type JsonObject,
  NODE_TYPE,
  own,
  readValues,
  type ValuesOf,
} from "../../document/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { PLANT_BYTES } from "./plant-list.ts";

const ENDS = ["Min", "Max"];
const ROUND = ["cylinder", "capsule", "sphere"] as const;
const SOLID = ["box", ...ROUND] as const;

export const KIND_FIELDS = {
  source: field.asset({ type: "Model", hidden: true }),
  enabled: field.boolean({ default: true, hidden: true }),
  density: field.number({
    default: 5,
    min: 0.001,
    max: 10000,
    step: 0.1,
    slider: false,
    unit: "/100 m²",
    tooltip: "Instances in 100 square metres",
  }),
  spacing: field.number({
    default: 1,
    min: 0,
    max: 32,
    step: 0.02,
    unit: "m",
    slider: false,
    tooltip: "The least distance between two. Between two kinds, the smaller one counts.",
  }),
  scale: field.vec2({ default: [0.8, 1.2], min: 0.001, step: 0.005, itemNames: ENDS }),
  heading: field.vec2({ default: [0, 360], min: -360, max: 360, unit: "°", itemNames: ENDS }),
  alignment: field.number({
    min: 0,
    max: 1,
    step: 0.005,
    tooltip: "0 stands upright, and 1 square on the surface",
  }),
  slope: field.vec2({
    default: [0, 45],
    min: 0,
    max: 180,
    unit: "°",
    category: "Filters",
    itemNames: ENDS,
    tooltip: "A wall is 90, and a ceiling 180.",
  }),
  altitude: field.vec2({
    default: [-1000, 9000],
    step: 1,
    unit: "m",
    category: "Filters",
    itemNames: ENDS,
    tooltip: "In the world",
  }),
  layers: field.list({
    of: field.string(),
    category: "Filters",
    tooltip: "On a terrain, it grows only on these layers. With none, it grows on all.",
  }),
  cullDistance: field.number({
    default: 400,
    min: 1,
    unit: "m",
    category: "Drawing",
    tooltip: "It is not drawn beyond this",
  }),
  wind: field.number({
    min: 0,
    max: 1,
    step: 0.005,
    category: "Drawing",
    tooltip: "How far it sways while the scene runs",
  }),
  shadows: field.boolean({ default: true, category: "Drawing" }),
  collider: field.enum({ values: ["none", ...SOLID], category: "Collider", label: "Shape" }),
  colliderRadius: field.number({
    default: 0.3,
    min: 0.01,
    step: 0.01,
    unit: "m",
    label: "Radius",
    category: "Collider",
    shownWhen: { field: "collider", values: SOLID },
  }),
  colliderHeight: field.number({
    default: 3,
    min: 0.01,
    step: 0.02,
    unit: "m",
    label: "Height",
    category: "Collider",
    shownWhen: { field: "collider", values: ["box", "cylinder", "capsule"] },
  }),
};

/** One entry of the palette. */
export type Kind = ValuesOf<typeof KIND_FIELDS>;

export const Foliage = defineComponent({
  name: "Foliage",
  icon: "foliage",
  tint: "green",
  space: "3d",
  exclusive: NODE_TYPE,
  unlisted: true,
  fields: {
    /** By the number that its instances hold. */
    kinds: field.map({ of: field.struct({ fields: KIND_FIELDS }), hidden: true, travels: false }),
    cells: field.blocks({ stride: PLANT_BYTES }),
  },
});

export type FoliageValues = ValuesOf<typeof Foliage.fields>;

export const KINDS_PATH = `components.${Foliage.name}.kinds`;
export const CELLS_PATH = `components.${Foliage.name}.cells`;

const NOTHING: JsonObject = {};
const palettes = new WeakMap<object, FoliageValues["kinds"]>();

/** `kinds` is the same object for as long as the palette is unchanged. */
export function readFoliage(stored: JsonObject): FoliageValues {
  const { cells } = readValues(Foliage, { cells: stored.cells });
  const palette = typeof stored.kinds === "object" && stored.kinds ? stored.kinds : NOTHING;
  const kinds = palettes.get(palette) ?? readValues(Foliage, { kinds: palette }).kinds;
  palettes.set(palette, kinds);
  return { kinds, cells };
}

export function foliageOf({ record }: Pick<SceneNode, "record">): FoliageValues {
  return readFoliage(own(record.components, Foliage.name) ?? NOTHING);
}

export function nameOfKind({ source }: Kind): string {
  return source?.path?.replace(/^.*[\\/]/, "").replace(/\..*$/, "") ?? "No Model";
}
