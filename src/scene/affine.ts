// The maths that runs for every node that opens or moves. It works in place on runs of twelve numbers (the
// upper three rows of a matrix, by column), which measured several times faster than going through Matrix4.
import type { Box3, Matrix4 } from "three";
import type { MeshPart } from "./mesh-part.ts";

export function readAffine(from: Float64Array, at: number, target: Matrix4): Matrix4 {
  const { elements } = target;
  for (let column = 0; column < 4; column++) {
    elements[column * 4] = from[at + column * 3] as number;
    elements[column * 4 + 1] = from[at + column * 3 + 1] as number;
    elements[column * 4 + 2] = from[at + column * 3 + 2] as number;
    elements[column * 4 + 3] = column === 3 ? 1 : 0;
  }
  return target;
}

/** Writes `outer` × `inner`. */
export function multiplyAffine(
  outer: Float64Array,
  outerAt: number,
  { elements }: Matrix4,
  to: Float64Array,
  at: number,
): void {
  for (let row = 0; row < 3; row++) {
    const x = outer[outerAt + row] as number;
    const y = outer[outerAt + 3 + row] as number;
    const z = outer[outerAt + 6 + row] as number;
    for (let column = 0; column < 4; column++) {
      const from = column * 4;
      to[at + column * 3 + row] =
        x * (elements[from] as number) +
        y * (elements[from + 1] as number) +
        z * (elements[from + 2] as number) +
        // The zero also turns −0 into 0, which scripts that compare matrices would trip on.
        (column === 3 ? (outer[outerAt + 9 + row] as number) : 0);
    }
  }
}

export function affineDeterminant(numbers: Float64Array, at: number): number {
  let determinant = 0;
  for (let row = 0; row < 3; row++) {
    const next = at + ((row + 1) % 3);
    const last = at + ((row + 2) % 3);
    const minor =
      (numbers[next + 3] as number) * (numbers[last + 6] as number) -
      (numbers[last + 3] as number) * (numbers[next + 6] as number);
    determinant += (numbers[at + row] as number) * minor;
  }
  return determinant;
}

const placed = new Float64Array(12);

/** The matrix that places a part of the node whose world matrix is given. The next call overwrites it. */
export function partAffine(world: Float64Array, at: number, { size, matrix }: MeshPart): Float64Array {
  if (matrix) {
    multiplyAffine(world, at, matrix, placed, 0);
    return placed;
  }
  for (let column = 0; column < 4; column++) {
    const stretch = size && column < 3 ? (size[column] as number) : 1;
    const from = column * 3;
    placed[from] = (world[at + from] as number) * stretch;
    placed[from + 1] = (world[at + from + 1] as number) * stretch;
    placed[from + 2] = (world[at + from + 2] as number) * stretch;
  }
  return placed;
}

/** Adds a transformed box to six numbers, by its centre and extents: a third of the work of its eight corners. */
export function growByBox(bounds: Float64Array, at: number, { min, max }: Box3, affine: Float64Array): void {
  if (max.x < min.x) return;
  for (let axis = 0; axis < 3; axis++) {
    const x = affine[axis] as number;
    const y = affine[3 + axis] as number;
    const z = affine[6 + axis] as number;
    const centre =
      (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2 + (affine[9 + axis] as number);
    const reach =
      (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2;
    if (centre - reach < (bounds[at + axis] as number)) bounds[at + axis] = centre - reach;
    if (centre + reach > (bounds[at + 3 + axis] as number)) bounds[at + 3 + axis] = centre + reach;
  }
}
