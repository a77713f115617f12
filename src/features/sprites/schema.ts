import { Matrix4 } from "three";
import {
  componentTypes,
  defineComponent,
  field,
  NODE_TYPE,
  type Rect,
  srgbChannels,
  type ValuesOf,
  type Vec2,
} from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { placers } from "../../project/index.ts";
import {
  type AssetReader,
  type Bitmap,
  createBitmap,
  defineMeshSource,
  type EmbeddedMaterial,
  type MeshPart,
  meshSources,
  NO_PARTS,
  PICTURE_QUAD,
  type Picture,
  PLACEHOLDER_BITMAP,
} from "../../scene/index.ts";
import { IMAGE_SUFFIXES, ImageAsset, imageSchema } from "../images/schema.ts";

export const Sprite = defineComponent({
  name: "Sprite",
  icon: "image",
  tint: "accent",
  space: "2d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    texture: field.asset({ type: ImageAsset.name, tooltip: "With none, the sprite is a plain rectangle" }),
    region: field.rect({
      min: 0,
      max: 65536,
      integer: true,
      step: 0.25,
      unit: "px",
      tooltip: "The part of the image to show, from its top left corner. A size of zero reaches to its edge",
    }),
    filter: field.enum({
      values: ["nearest", "linear"],
      tooltip: "Nearest keeps pixels sharp, and linear blends them",
    }),
    order: field.number({
      min: -1e6,
      max: 1e6,
      integer: true,
      label: "Draw Order",
      tooltip:
        "Higher is in front. Between equals, Z decides, and then the later one in the Hierarchy is in front",
    }),
    color: field.color({ label: "Tint" }),
    opacity: field.number({ default: 1, min: 0, max: 1, step: 0.005 }),
    flipX: field.boolean({ tooltip: "Mirrors the image within its rectangle" }),
    flipY: field.boolean({ tooltip: "Mirrors the image within its rectangle" }),
    pivot: field.vec2({
      default: [0.5, 0.5],
      min: -1000,
      max: 1000,
      step: 0.005,
      tooltip: "Where the node's origin is: 0, 0 is the bottom left corner and 1, 1 the top right",
    }),
  },
});

type SpriteValues = ValuesOf<typeof Sprite.fields>;

/** A picture is also its part's material, for exports. */
export type SpriteMaterial = Picture & EmbeddedMaterial;
export const SPRITE_MATERIAL = "sprite";

/** The side of a sprite that has no image and no region to take its size from. */
const PLAIN_SIDE = 32;
const WHITE = createBitmap(1, 1, () => [255, 255, 255, 255]);

/** The part of the bitmap that a region covers. Undefined if it covers none. */
function cropTo({ width, height }: Bitmap, [x, y, across, down]: Rect): Rect | undefined {
  if (x >= width || y >= height) return undefined;
  return [x, y, Math.min(across || width, width - x), Math.min(down || height, height - y)];
}

function partOf(values: SpriteValues, picture: Omit<Picture, "order">, [width, height]: Vec2): MeshPart {
  const { flipX, flipY, pivot, order } = values;
  const matrix = new Matrix4()
    .makeScale(flipX ? -width : width, flipY ? -height : height, 1)
    .setPosition((Number(flipX) - pivot[0]) * width, (Number(flipY) - pivot[1]) * height, 0);
  const material: SpriteMaterial = { embedded: SPRITE_MATERIAL, order, ...picture };
  return { geometry: PICTURE_QUAD, matrix, doubleSided: true, material, picture: material };
}

function plainPart(values: SpriteValues, bitmap: Bitmap, tint: Picture["tint"]): MeshPart {
  const picture = { bitmap, region: [0, 0, bitmap.width, bitmap.height], smooth: false, tint } as const;
  return partOf(values, picture, [values.region[2] || PLAIN_SIDE, values.region[3] || PLAIN_SIDE]);
}

function spriteParts(values: SpriteValues, assets: AssetReader): readonly MeshPart[] {
  const tint = [...srgbChannels(values.color), values.opacity] as const;
  if (values.texture === null) return [plainPart(values, WHITE, tint)];
  const image = assets.stateOf(ImageAsset, values.texture);
  if (image.status === "loading") return NO_PARTS;
  const region = image.status === "ready" && cropTo(image.content, values.region);
  if (!region) return [plainPart(values, PLACEHOLDER_BITMAP, [1, 1, 1, 1])];
  const picture = { bitmap: image.content, region, smooth: values.filter === "linear", tint };
  return [partOf(values, picture, [region[2], region[3]])];
}

export function regionProblem({ texture, region }: SpriteValues, assets: AssetReader): string | undefined {
  const image = texture && assets.stateOf(ImageAsset, texture);
  if (image?.status !== "ready" || cropTo(image.content, region)) return undefined;
  const { path, width, height } = image.content;
  return `The region at ${region[0]}, ${region[1]} lies outside ${path}, which is ${width} × ${height} px.`;
}

export const spriteSchema = definePlugin({
  id: "sprites/schema",
  reserves: [Sprite.name],
  requires: [imageSchema.id],
  activate(context) {
    context.add(componentTypes, Sprite);
    context.add(meshSources, defineMeshSource(Sprite, spriteParts));
    context.add(placers, {
      id: "sprite",
      suffixes: IMAGE_SUFFIXES,
      space: "2d",
      nodeFor: (texture) => ({ components: { [Sprite.name]: { texture } } }),
    });
  },
});
