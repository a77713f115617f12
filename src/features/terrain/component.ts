import { defineComponent, field, NODE_TYPE, type ValuesOf } from "../../document/index.ts";
import { TEXTURE } from "../textures/schema.ts";

/** Along one side. */
export const MOST_CELLS = 4096;
/** In metres. */
export const LONGEST_SIDE = 65536;
/** The first layer lies under the others, and has whatever share they leave. */
export const MOST_LAYERS = 9;

export const LAYER_FIELDS = {
  name: field.string({ default: "Layer" }),
  color: field.color({ tooltip: "Tints the texture, if there is one" }),
  texture: field.asset({ type: TEXTURE.name }),
  tileSize: field.number({
    default: 4,
    min: 0.01,
    step: 0.05,
    unit: "m",
    tooltip: "The length after which the texture repeats",
  }),
  roughness: field.number({ default: 0.95, min: 0, max: 1, step: 0.005 }),
};

export type Layer = ValuesOf<typeof LAYER_FIELDS>;

export const Terrain = defineComponent({
  name: "Terrain",
  icon: "terrain",
  tint: "green",
  space: "3d",
  exclusive: NODE_TYPE,
  unlisted: true,
  fields: {
    size: field.vec2({ default: [128, 128], min: 1, max: LONGEST_SIDE, unit: "m", itemNames: ["X", "Z"] }),
    cells: field.vec2({
      default: [128, 128],
      min: 1,
      max: MOST_CELLS,
      integer: true,
      itemNames: ["X", "Z"],
      readOnly: true,
      travels: false,
      tooltip: "There is a height at each corner of a cell",
    }),
    collide: field.boolean({ default: true }),
    /** What black and white stood for in its heightmap, so that an export gives the same numbers back. */
    heightRange: field.vec2({ hidden: true, travels: false }),
    // The weights go by a layer's place in this list, so only the commands that move both may reorder it.
    layers: field.list({
      of: field.struct({ fields: LAYER_FIELDS }),
      minItems: 1,
      maxItems: MOST_LAYERS,
      hidden: true,
      travels: false,
    }),
    heights: field.blocks({ stride: 4 }),
    weights: field.blocks({ stride: MOST_LAYERS - 1 }),
    holes: field.blocks({ stride: 1 }),
  },
});

export type TerrainValues = ValuesOf<typeof Terrain.fields>;
