import { BufferAttribute, BufferGeometry } from "three";
import type { Font, PlacedGlyph } from "../fonts/schema.ts";
import { trapezoidsOf, xAt } from "./trapezoids.ts";

/** Flat in XY, facing +Z. Undefined if no glyph has ink. */
export function textGeometry(
  font: Font,
  glyphs: readonly PlacedGlyph[],
  size: number,
): BufferGeometry | undefined {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const { id, x, y } of glyphs) {
    for (const { left, right, bottom, top } of trapezoidsOf(font.outlineOf(id))) {
      const first = positions.length / 3;
      const corners = [
        [left, bottom],
        [right, bottom],
        [right, top],
        [left, top],
      ] as const;
      for (const [edge, level] of corners)
        positions.push((x + xAt(edge, level)) * size, (y + level) * size, 0);
      indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
  if (indices.length === 0) return undefined;
  const normals = new Float32Array(positions.length);
  for (let at = 2; at < normals.length; at += 3) normals[at] = 1;
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setIndex(indices);
}
