import { field, type ValuesOf } from "../../document/index.ts";
import { ImageAsset } from "../images/schema.ts";

const ON_TEXTURE = { shownWhen: { field: "layer", values: ["texture"] } } as const;

/** All of the mode's tools share them. */
export const PAINT_OPTIONS = {
  layer: field.enum({
    values: ["texture", "vertices"],
    label: "Paint On",
    tooltip: "Texture paint covers the surface, in fine detail. Vertex colors tint it, from corner to corner",
  }),
  color: field.color({ default: "#b8452f", tooltip: "Tints the image, if there is one" }),
  image: field.asset({
    type: ImageAsset.name,
    ...ON_TEXTURE,
    tooltip: "Is painted in place of a plain color",
  }),
  tileSize: field.number({
    default: 2,
    min: 0.01,
    max: 1000,
    step: 0.05,
    slider: false,
    unit: "m",
    ...ON_TEXTURE,
    tooltip: "The length after which the image repeats",
  }),
  detail: field.number({
    default: 64,
    min: 1,
    max: 1024,
    integer: true,
    slider: false,
    unit: "texels/m",
    ...ON_TEXTURE,
    tooltip: "Texels for each metre. A node keeps the detail that it was first painted with",
  }),
  oneNode: field.boolean({ tooltip: "Keeps a stroke on the node that it starts on" }),
};

export type PaintOptions = ValuesOf<typeof PAINT_OPTIONS>;
