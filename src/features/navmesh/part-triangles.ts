// Colliders as triangles in the world, nine numbers each, facing outwards.
import {
  Box3,
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Matrix4,
  SphereGeometry,
  Vector3,
} from "three";
import { heightsAsMesh } from "../../scene/index.ts";
import type { ObstaclePart } from "../physics/step.ts";

type Heights = Extract<ObstaclePart, { type: "heights" }>;
type Primitive = Exclude<ObstaclePart, { type: "mesh" | "heights" }>;

const SIDES = 16;

function cornersOf(geometry: BufferGeometry): ArrayLike<number> {
  return geometry.toNonIndexed().getAttribute("position").array;
}

/** Each fills a cube of one metre about the origin. */
const UNIT_SHAPES = {
  box: () => new BoxGeometry(),
  sphere: () => new SphereGeometry(0.5, SIDES, SIDES / 2),
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1, SIDES),
  cone: () => new CylinderGeometry(0, 0.5, 1, SIDES),
};

const shapes = new Map<string, ArrayLike<number>>();

function sizeOf(part: Primitive): Vector3 {
  if (part.type === "box") return new Vector3(...part.size);
  const across = part.radius * 2;
  return new Vector3(across, part.type === "sphere" ? across : part.height, across);
}

function unitShapeOf(part: Primitive): ArrayLike<number> {
  // Capsules of nearly the same proportions share a shape, as a forest has thousands.
  const slenderness =
    part.type === "capsule" ? Math.max(1, Math.round((8 * part.height) / (part.radius || 1)) / 16) : 0;
  const key = `${part.type} ${slenderness}`;
  const make = (): BufferGeometry =>
    part.type === "capsule"
      ? new CapsuleGeometry(0.5, slenderness - 1, SIDES / 4, SIDES).scale(1, 1 / slenderness, 1)
      : UNIT_SHAPES[part.type]();
  if (!shapes.has(key)) shapes.set(key, cornersOf(make()));
  return shapes.get(key) as ArrayLike<number>;
}

const localBounds = new WeakMap<ObstaclePart, Box3>();

function measure(part: ObstaclePart): Box3 {
  if (part.type === "mesh") {
    const point = new Vector3();
    return part.vertices.reduce((box, vertex) => box.expandByPoint(point.fromArray(vertex)), new Box3());
  }
  if (part.type !== "heights")
    return new Box3().setFromCenterAndSize(new Vector3(...part.centre), sizeOf(part));
  const [x, z] = [part.size[0] / 2, part.size[1] / 2];
  const lowest = part.heights.reduce((least, height) => Math.min(least, height), Infinity);
  const highest = part.heights.reduce((most, height) => Math.max(most, height), -Infinity);
  return new Box3(new Vector3(-x, lowest, -z), new Vector3(x, highest, z)).translate(
    new Vector3(...part.centre),
  );
}

export function boundsOfPart(part: ObstaclePart, matrix: Matrix4): Box3 {
  if (part.type !== "mesh") return measure(part).applyMatrix4(matrix);
  const bounds = localBounds.get(part) ?? measure(part);
  localBounds.set(part, bounds);
  return bounds.clone().applyMatrix4(matrix);
}

/** The cells of a grid of heights that lie in a box of its own space. */
function cutOut(part: Heights, { min, max }: Box3): Heights | undefined {
  const spanOf = (axis: 0 | 1, low: number, high: number): [first: number, count: number] => {
    const cellAt = (at: number): number =>
      ((at - part.centre[axis ? 2 : 0]) / part.size[axis] + 0.5) * part.cells[axis];
    const first = Math.max(0, Math.floor(cellAt(low)));
    return [first, Math.min(part.cells[axis], Math.ceil(cellAt(high))) - first];
  };
  const [[column, across], [row, down]] = [spanOf(0, min.x, max.x), spanOf(1, min.z, max.z)];
  if (!(across > 0 && down > 0)) return undefined;
  const heights = new Float32Array((across + 1) * (down + 1));
  for (let line = 0; line <= down; line++) {
    const start = (row + line) * (part.cells[0] + 1) + column;
    heights.set(part.heights.subarray(start, start + across + 1), line * (across + 1));
  }
  const [width, depth] = [part.size[0] / part.cells[0], part.size[1] / part.cells[1]];
  const x = part.centre[0] - part.size[0] / 2 + (column + across / 2) * width;
  const z = part.centre[2] - part.size[1] / 2 + (row + down / 2) * depth;
  return {
    ...part,
    centre: [x, part.centre[1], z],
    size: [across * width, down * depth],
    cells: [across, down],
    heights,
  };
}

/** `cornerAt` sets a vector to the corner of this number, in the part's own space. */
function placed(
  count: number,
  cornerAt: (corner: number, target: Vector3) => Vector3,
  matrix: Matrix4,
): Float32Array {
  const triangles = new Float32Array(count * 3);
  const order = matrix.determinant() < 0 ? [0, 1, -1] : [0, 0, 0];
  const point = new Vector3();
  for (let corner = 0; corner < count; corner++)
    cornerAt(corner + (order[corner % 3] as number), point)
      .applyMatrix4(matrix)
      .toArray(triangles, corner * 3);
  return triangles;
}

/** Of a grid of heights, only what may lie within `area` is given. */
export function trianglesOfPart(part: ObstaclePart, matrix: Matrix4, area: Box3): Float32Array {
  if (part.type === "heights") {
    const piece = cutOut(part, area.clone().applyMatrix4(matrix.clone().invert()));
    return piece ? trianglesOfPart(heightsAsMesh(piece, piece.centre), matrix, area) : new Float32Array();
  }
  if (part.type === "mesh") {
    const { vertices, triangles } = part;
    const cornerAt = (corner: number, target: Vector3): Vector3 =>
      target.fromArray(vertices[triangles[corner] as number] ?? []);
    return placed(triangles.length - (triangles.length % 3), cornerAt, matrix);
  }
  const corners = unitShapeOf(part);
  // A plane has no height, and a mirror would not show in the determinant of a flat matrix.
  const local = new Matrix4()
    .makeTranslation(...part.centre)
    .scale(sizeOf(part).max(new Vector3(1e-6, 1e-6, 1e-6)));
  return placed(
    corners.length / 3,
    (corner, target) => target.fromArray(corners, corner * 3),
    local.premultiply(matrix),
  );
}

/**
 * Recast sees only surfaces, so the floor inside a large block would be walkable. These level slices of a convex
 * solid, which face down, leave no headroom in it.
 */
export function slicesOf(triangles: Float32Array, heights: readonly number[]): Float32Array {
  const slices: number[] = [];
  for (const height of heights) {
    let hub: Vector3 | undefined;
    for (let at = 0; at < triangles.length; at += 9) {
      const [first, second] = crossingsOf(triangles, at, height);
      if (!first || !second) continue;
      hub ??= first;
      const facesUp = first.clone().sub(hub).cross(second.clone().sub(hub)).y > 0;
      slices.push(...hub, ...(facesUp ? second : first), ...(facesUp ? first : second));
    }
  }
  return Float32Array.from(slices);
}

function crossingsOf(triangles: Float32Array, at: number, height: number): Vector3[] {
  const crossings: Vector3[] = [];
  for (let side = 0; side < 3; side++) {
    const [from, to] = [at + side * 3, at + ((side + 1) % 3) * 3];
    const [below, above] = [(triangles[from + 1] as number) - height, (triangles[to + 1] as number) - height];
    if (below < 0 === above < 0) continue;
    const [start, end] = [new Vector3().fromArray(triangles, from), new Vector3().fromArray(triangles, to)];
    crossings.push(start.lerp(end, below / (below - above)));
  }
  return crossings;
}
