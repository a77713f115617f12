import { Box2, Vector2 } from "three";
import type { Bitmap } from "../../scene/index.ts";
import type { Font, PlacedGlyph } from "../fonts/schema.ts";
import { type Trapezoid, trapezoidsOf, xAt } from "./trapezoids.ts";

/** Texels to a pixel, so that it stays sharp on a dense screen and under some zoom. */
const DENSITY = 2;
const LONGEST_SIDE = 4096;
const MOST_TEXELS = 2 ** 22;
const LINES_PER_TEXEL = 5;

export interface TextBitmap {
  /** White, with the letters in its alpha. */
  readonly bitmap: Bitmap;
  /** Where it lies, in pixels from the node's origin. */
  readonly box: Box2;
}

/** How much of each texel is covered, with the lowest row first. */
class Coverage {
  private readonly shares: Float32Array;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.shares = new Float32Array(width * height);
  }

  /** `scale` is in texels to an em, and `x` and `y` are in texels. */
  fill({ left, right, bottom, top }: Trapezoid, scale: number, x: number, y: number): void {
    const lineAt = (level: number): number => Math.ceil((y + level * scale) * LINES_PER_TEXEL - 0.5);
    for (let line = lineAt(bottom); line < lineAt(top); line++) {
      const level = ((line + 0.5) / LINES_PER_TEXEL - y) / scale;
      const [from, to] = [x + xAt(left, level) * scale, x + xAt(right, level) * scale];
      const row = Math.floor(line / LINES_PER_TEXEL) * this.width;
      for (let column = Math.floor(from); column < to; column++)
        (this.shares[row + column] as number) +=
          (Math.min(to, column + 1) - Math.max(from, column)) / LINES_PER_TEXEL;
    }
  }

  toBitmap(): Bitmap {
    const { width, height } = this;
    const pixels = new Uint8Array(width * height * 4).fill(255);
    this.shares.forEach((share, at) => {
      const row = height - 1 - Math.floor(at / width);
      pixels[(row * width + (at % width)) * 4 + 3] = Math.round(Math.min(share, 1) * 255);
    });
    return { width, height, pixels };
  }
}

/** Undefined if no glyph has ink. */
export function textBitmap(font: Font, glyphs: readonly PlacedGlyph[], size: number): TextBitmap | undefined {
  const box = new Box2();
  const point = new Vector2();
  for (const { id, x, y } of glyphs)
    for (const contour of font.outlineOf(id))
      for (const corner of contour) box.expandByPoint(point.set(x, y).add(corner).multiplyScalar(size));
  if (box.isEmpty()) return undefined;
  box.min.floor().subScalar(1);
  box.max.ceil().addScalar(1);
  const { x: across, y: up } = box.getSize(point);
  const density = Math.min(
    DENSITY,
    LONGEST_SIDE / Math.max(across, up),
    Math.sqrt(MOST_TEXELS / (across * up)),
  );
  const [width, height] = [Math.ceil(across * density - 1e-6), Math.ceil(up * density - 1e-6)];
  box.max.set(width, height).divideScalar(density).add(box.min);
  const coverage = new Coverage(width, height);
  for (const { id, x, y } of glyphs)
    for (const piece of trapezoidsOf(font.outlineOf(id)))
      coverage.fill(
        piece,
        size * density,
        (x * size - box.min.x) * density,
        (y * size - box.min.y) * density,
      );
  return { bitmap: coverage.toBitmap(), box };
}
