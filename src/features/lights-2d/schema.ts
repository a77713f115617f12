import { componentTypes, defineComponent, field, NODE_TYPE, type ValuesOf } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type AssetReader, type Bitmap, createBitmap } from "../../scene/index.ts";
import { ImageAsset, imageSchema } from "../images/schema.ts";

/** Brightens the sprites under its texture, which is centred on the node and turns with it. */
export const PointLight2D = defineComponent({
  name: "PointLight2D",
  icon: "bulb",
  tint: "amber",
  space: "2d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    color: field.color(),
    energy: field.number({
      default: 1,
      min: 0,
      max: 64,
      step: 0.01,
      tooltip: "At 1, the middle of the light doubles the brightness of a sprite",
    }),
    texture: field.asset({
      type: ImageAsset.name,
      tooltip: "The shape of the light. With none, it is a soft disc 256 px across",
    }),
    textureScale: field.number({ default: 1, min: 0.01, max: 1000, step: 0.01 }),
  },
});

const DISC_SIDE = 256;
let disc: Bitmap | undefined;

function softDisc(): Bitmap {
  const radius = DISC_SIDE / 2;
  disc ??= createBitmap(DISC_SIDE, DISC_SIDE, (x, y) => {
    const near = Math.max(0, 1 - Math.hypot(x + 0.5 - radius, y + 0.5 - radius) / radius);
    return [255, 255, 255, Math.round(255 * near * near * (3 - 2 * near))];
  });
  return disc;
}

/** The disc also stands in for a texture that is loading, missing or broken. */
export function lightBitmap({ texture }: ValuesOf<typeof PointLight2D.fields>, assets: AssetReader): Bitmap {
  const image = texture && assets.stateOf(ImageAsset, texture);
  return image?.status === "ready" ? image.content : softDisc();
}

export const light2dSchema = definePlugin({
  id: "lights-2d/schema",
  reserves: [PointLight2D.name],
  requires: [imageSchema.id],
  activate: (context) => context.add(componentTypes, PointLight2D),
});
