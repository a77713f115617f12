import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type { DrawContext } from "../../render/index.ts";
import { HeldTexture } from "../textures/draw.ts";
import { TEXTURE } from "../textures/schema.ts";
import { type Layer, MOST_LAYERS } from "./component.ts";

const LARGEST_SIDE = 1024;

function stackOf(images: readonly ImageBitmap[]): DataArrayTexture {
  const longest = Math.max(1, ...images.flatMap(({ width, height }) => [width, height]));
  const side = Math.min(MathUtils.ceilPowerOfTwo(longest), LARGEST_SIDE);
  const bytes = new Uint8Array(side * side * 4 * Math.max(images.length, 1));
  images.forEach((image, index) => {
    const canvas = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
    canvas?.drawImage(image, 0, 0, side, side);
    bytes.set(canvas?.getImageData(0, 0, side, side).data ?? [], index * side * side * 4);
  });
  return Object.assign(new DataArrayTexture(bytes, side, side, Math.max(images.length, 1)), {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: images.length > 0 ? 8 : 1,
    needsUpdate: true,
  });
}

/** The layers' images as one array texture, since nine of their own would leave too few units for lights. */
export class LayerImages {
  texture = stackOf([]);
  private images: readonly ImageBitmap[] = [];
  private readonly held = Array.from({ length: MOST_LAYERS }, () => new HeldTexture());

  /** Gives each layer's place in the array: -1 if it has no image or none yet, and "broken" if that can't be read. */
  show(layers: readonly Layer[], context: DrawContext): (number | "broken")[] {
    const found = this.held.map((held, index) => imageOf(layers[index], held, context));
    const images = [...new Set(found.filter((image) => typeof image === "object"))];
    if (images.length !== this.images.length || images.some((image, index) => image !== this.images[index])) {
      this.texture.dispose();
      [this.texture, this.images] = [stackOf(images), images];
    }
    return found.map((image) => (image === "broken" ? image : image ? images.indexOf(image) : -1));
  }

  dispose(): void {
    this.texture.dispose();
    for (const held of this.held) held.clear();
  }
}

function imageOf(
  layer: Layer | undefined,
  held: HeldTexture,
  context: DrawContext,
): ImageBitmap | "broken" | undefined {
  const state = layer?.texture && context.assets.stateOf(TEXTURE, layer.texture);
  if (!state || state.status === "failed") {
    held.clear();
    return state ? "broken" : undefined;
  }
  if (state.status === "ready") held.show(state.content.image, "", () => new Texture(), context);
  return held.hasFailed ? "broken" : (held.texture?.image as ImageBitmap | undefined);
}
