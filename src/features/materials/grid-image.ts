import { Color, LinearSRGBColorSpace } from "three";

/** In metres. The grid's squares are light and dark by turns, so it takes two to repeat. */
export const GRID_IMAGE_SIDE = 2;
const PIXELS_PER_METRE = 128;
/** In pixels, on each side. The view draws a line at least a pixel wide at any distance, which no texture can. */
const HALF_LINE = 2;
/** The share of light that a line and a dark square keep, as in the view's shader. */
const LINE = 0.64;
const DARK_SQUARE = 0.91;

function isOnLine(pixel: number): boolean {
  return (pixel + HALF_LINE) % PIXELS_PER_METRE < 2 * HALF_LINE;
}

function greyAt(column: number, row: number): number {
  const isDark = column < PIXELS_PER_METRE === row < PIXELS_PER_METRE;
  const light = (isDark ? DARK_SQUARE : 1) * (isOnLine(column) || isOnLine(row) ? LINE : 1);
  return new Color().setRGB(light, light, light, LinearSRGBColorSpace).getHex() & 255;
}

/** The metre grid as a PNG that multiplies a material's colour. */
export async function gridImage(): Promise<Uint8Array<ArrayBuffer>> {
  const { encode } = await import("fast-png");
  const side = GRID_IMAGE_SIDE * PIXELS_PER_METRE;
  const data = Uint8Array.from({ length: side * side }, (_, at) => greyAt(at % side, Math.floor(at / side)));
  return new Uint8Array(encode({ width: side, height: side, data, channels: 1 }));
}
