import { PlaneGeometry } from "three";
import type { Rect } from "../document/index.ts";
import type { SceneNode } from "./scene-node.ts";
import { compareTreeOrder } from "./traversal.ts";

/** Pixels in memory. Its identity is the object's, so it is never changed once it is in use. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** Red, green and blue in sRGB, and alpha that they are not multiplied by. The top row comes first. */
  readonly pixels: Uint8Array<ArrayBuffer>;
}

/** An unlit image on a part whose geometry is `PICTURE_QUAD`. Pictures are layered by order, not by depth. */
export interface Picture {
  readonly bitmap: Bitmap;
  /** In whole pixels from the bitmap's top left corner, and within the bitmap. */
  readonly region: Rect;
  /** Blends neighbouring pixels, where otherwise the nearest is taken. */
  readonly smooth: boolean;
  /** Multiplies red, green, blue and alpha, as they are stored. */
  readonly tint: readonly [number, number, number, number];
  readonly order: number;
}

/** From 0 to 1 in X and Y. */
export const PICTURE_QUAD = new PlaneGeometry(1, 1).translate(0.5, 0.5, 0);

export function createBitmap(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => readonly [number, number, number, number],
): Bitmap {
  const pixels = new Uint8Array(width * height * 4);
  for (let index = 0; index < width * height; index++)
    pixels.set(colorAt(index % width, Math.floor(index / width)), index * 4);
  return { width, height, pixels };
}

/** Stands where a missing or broken image would be. */
export const PLACEHOLDER_BITMAP = createBitmap(4, 4, (x, y) =>
  (x + y) % 2 === 0 ? [255, 47, 200, 255] : [112, 16, 88, 255],
);

/** Out of 255. A fainter pixel is as good as empty: clicks pass through it, and outlines leave it out. */
export const FAINTEST_SOLID_ALPHA = 8;

/** Whether there is something to click at a point of `PICTURE_QUAD`. The tint's opacity does not count. */
export function isSolidAt({ bitmap, region }: Picture, x: number, y: number): boolean {
  const [left, top, width, height] = region;
  const within = (share: number, size: number): number =>
    Math.max(0, Math.min(Math.floor(share * size), size - 1));
  const pixel = (top + within(1 - y, height)) * bitmap.width + left + within(x, width);
  return (bitmap.pixels[pixel * 4 + 3] as number) >= FAINTEST_SOLID_ALPHA;
}

export interface PlacedPicture {
  readonly node: SceneNode;
  readonly picture: Picture;
}

/** Lowest first: by order, then by world Z, then as the Hierarchy lists them. Drawing and picking share it. */
export function compareDrawOrder(a: PlacedPicture, b: PlacedPicture): number {
  return (
    a.picture.order - b.picture.order ||
    a.node.worldCoordinate(2) - b.node.worldCoordinate(2) ||
    compareTreeOrder(a.node, b.node)
  );
}
