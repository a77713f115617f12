// Copies a mergeable part's vertices into a larger buffer, in world space. A position is worked out in doubles and
// rounded once, so far from the origin it is no coarser than an instance's, which the GPU works out in floats.
import { type BufferGeometry, Matrix3 } from "three";
import { CREASE_ATTRIBUTE, type MeshPart, type SceneNode } from "../scene/index.ts";
import { isMirrored } from "./instance-mesh.ts";

/** Above this, in all the copies of a geometry together, a draw call of its own is cheaper than the memory. */
const MOST_COPIED_VERTICES = 4096;

const ITEM_SIZES = Object.entries({ position: 3, normal: 3, uv: 2, [CREASE_ATTRIBUTE]: 3 });

/** A plugin may set `mergeable` on a geometry of another form, which is then drawn as any other is. */
export function canMerge({ mergeable, geometry }: MeshPart): boolean {
  if (!mergeable || geometry.index) return false;
  const count = geometry.attributes.position?.count ?? 0;
  const fits = ([name, size]: [string, number]): boolean =>
    geometry.attributes[name]?.array.length === count * size;
  return count % 3 === 0 && ITEM_SIZES.every(fits);
}

export function vertexCount(geometry: BufferGeometry): number {
  return geometry.getAttribute("position").count;
}

export function isWorthCopying(geometry: BufferGeometry, copies: number): boolean {
  return vertexCount(geometry) * copies <= MOST_COPIED_VERTICES;
}

/** Where a vertex goes. A mirror turns triangles inside out, and swapping two corners of each turns them back. */
function placeOf(vertex: number, mirrored: boolean): number {
  if (!mirrored) return vertex;
  const corner = vertex % 3;
  return corner === 0 ? vertex : vertex + 3 - 2 * corner;
}

/** `start` is counted in vertices, here and below. */
export function bakePositions(node: SceneNode, part: MeshPart, to: Float32Array, start: number): void {
  const { array: from, count } = part.geometry.getAttribute("position");
  const mirrored = isMirrored(node, part);
  const affine = node.partAffine(part);
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = [affine[axis] as number, affine[3 + axis] as number, affine[6 + axis] as number];
    const shift = affine[9 + axis] as number;
    for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
      to[(start + placeOf(vertex, mirrored)) * 3 + axis] =
        x * (from[at] as number) + y * (from[at + 1] as number) + z * (from[at + 2] as number) + shift;
    }
  }
}

const turn = new Matrix3();

/** The inverse transpose but for a positive factor. It is made of cross products, so a scale of zero has one too. */
function normalMatrixOf(affine: Float64Array, mirrored: boolean): readonly number[] {
  for (let column = 0; column < 3; column++) {
    const [a, b] = [((column + 1) % 3) * 3, ((column + 2) % 3) * 3];
    for (let row = 0; row < 3; row++) {
      const [next, last] = [(row + 1) % 3, (row + 2) % 3];
      const cross =
        (affine[a + next] as number) * (affine[b + last] as number) -
        (affine[a + last] as number) * (affine[b + next] as number);
      turn.elements[column * 3 + row] = mirrored ? -cross : cross;
    }
  }
  return turn.elements;
}

export function bakeNormals(node: SceneNode, part: MeshPart, to: Float32Array, start: number): void {
  const { array: from, count } = part.geometry.getAttribute("normal");
  const mirrored = isMirrored(node, part);
  const [xx = 0, xy = 0, xz = 0, yx = 0, yy = 0, yz = 0, zx = 0, zy = 0, zz = 0] = normalMatrixOf(
    node.partAffine(part),
    mirrored,
  );
  for (let vertex = 0; vertex < count; vertex++) {
    const ownX = from[vertex * 3] as number;
    const ownY = from[vertex * 3 + 1] as number;
    const ownZ = from[vertex * 3 + 2] as number;
    const x = xx * ownX + yx * ownY + zx * ownZ;
    const y = xy * ownX + yy * ownY + zy * ownZ;
    const z = xz * ownX + yz * ownY + zz * ownZ;
    const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    const at = (start + placeOf(vertex, mirrored)) * 3;
    to[at] = x * scale;
    to[at + 1] = y * scale;
    to[at + 2] = z * scale;
  }
}

export function copyUvs(geometry: BufferGeometry, mirrored: boolean, to: Float32Array, start: number): void {
  const { array: from, count } = geometry.getAttribute("uv");
  for (let vertex = 0; vertex < count; vertex++) {
    const at = (start + placeOf(vertex, mirrored)) * 2;
    to[at] = from[vertex * 2] as number;
    to[at + 1] = from[vertex * 2 + 1] as number;
  }
}

/** As four normalised bytes for each vertex, which every GPU reads as they are, and not three whole numbers. */
export function copyCreases(
  geometry: BufferGeometry,
  mirrored: boolean,
  to: Uint8Array,
  start: number,
): void {
  const { array: from, count } = geometry.getAttribute(CREASE_ATTRIBUTE);
  for (let vertex = 0; vertex < count; vertex++) {
    const at = (start + placeOf(vertex, mirrored)) * 4;
    for (let side = 0; side < 3; side++) to[at + side] = (from[vertex * 3 + side] as number) * 255;
  }
}
