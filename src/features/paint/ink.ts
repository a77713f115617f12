import { MathUtils } from "three";
import type { Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { Bitmap } from "../../scene/index.ts";
import { ImageAsset, type ImageFile } from "../images/schema.ts";
import type { Spot } from "./canvas.ts";
import type { PaintOptions } from "./options.ts";

/** Gives red, green and blue up to 255, and then the share of the spot that they cover. The list is used again. */
export type Ink = (spot: Spot) => readonly [number, number, number, number];

/** Each pixel is the mean of those that it replaces, so that a fine image is not painted as noise. */
function shrink({ width, height, pixels }: Bitmap, most: number): Bitmap {
  const [across, down] = [Math.min(width, most), Math.min(height, most)];
  const [sums, counts] = [new Float64Array(across * down * 4), new Uint32Array(across * down)];
  for (let from = 0; from < width * height; from++) {
    const row = Math.floor((Math.floor(from / width) * down) / height);
    const to = row * across + Math.floor(((from % width) * across) / width);
    const alpha = pixels[from * 4 + 3] as number;
    for (let channel = 0; channel < 4; channel++)
      (sums[to * 4 + channel] as number) +=
        alpha * (channel === 3 ? 1 : (pixels[from * 4 + channel] as number));
    (counts[to] as number)++;
  }
  const mean = (sum: number, at: number): number =>
    Math.round(sum / ((at % 4 === 3 ? counts[at >> 2] : sums[at | 3]) || 1));
  return { width: across, height: down, pixels: Uint8Array.from(sums, mean) };
}

const shrunk = new WeakMap<Bitmap, { readonly most: number; readonly bitmap: Bitmap }>();

function atMost(image: Bitmap, most: number): Bitmap {
  const known = shrunk.get(image);
  if (known?.most === most) return known.bitmap;
  const bitmap = shrink(image, most);
  shrunk.set(image, { most, bitmap });
  return bitmap;
}

/** Starts to load it, and throws until it is there. */
function requireImage({ tab }: Editor, { layer, image }: PaintOptions): ImageFile | undefined {
  if (layer !== "texture" || !image) return undefined;
  const state = tab.scene.assets.stateOf(ImageAsset, image);
  if (state.status !== "ready")
    throw new UserError(state.status === "failed" ? state.message : "The image is still loading.");
  if (state.content.mimeType === "image/png" || "createImageBitmap" in globalThis) return state.content;
  throw new UserError(
    `${state.content.path} can be painted only in the browser. Save it as PNG to use it here.`,
  );
}

/** The image is laid along the world's axes, upright and unmirrored, so it runs on from one node to the next. */
function pixelAt({ width, height }: Bitmap, { point, normal }: Spot, tileSize: number): number {
  const isLevel = Math.abs(normal.y) * 1.02 >= Math.max(Math.abs(normal.x), Math.abs(normal.z));
  const facesX = Math.abs(normal.x) > Math.abs(normal.z) * 1.01;
  const across = isLevel ? point.x : facesX ? -point.z * Math.sign(normal.x) : point.x * Math.sign(normal.z);
  const down = isLevel ? point.z * Math.sign(normal.y) : -point.y;
  const wrapped = (metres: number, count: number): number =>
    MathUtils.euclideanModulo(Math.floor((metres / tileSize) * count), count);
  return (wrapped(down, height) * width + wrapped(across, width)) * 4;
}

export function inkOf(editor: Editor, options: PaintOptions): Ink {
  const byteAt = (start: number): number => Number.parseInt(options.color.slice(start, start + 2), 16);
  const plain = [byteAt(1), byteAt(3), byteAt(5), 1] as const;
  const image = requireImage(editor, options);
  if (!image) return () => plain;
  const bitmap = atMost(image, Math.ceil(options.tileSize * options.detail));
  const color: [number, number, number, number] = [0, 0, 0, 0];
  return (spot) => {
    const at = pixelAt(bitmap, spot, options.tileSize);
    for (let channel = 0; channel < 4; channel++)
      color[channel] = ((plain[channel] as number) * (bitmap.pixels[at + channel] as number)) / 255;
    return color;
  };
}
