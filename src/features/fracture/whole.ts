// Gathers what a node and all below it draw, as one closed shell.
import { Box3, Matrix3, Matrix4, Triangle, Vector3 } from "three";
import { UserError } from "../../plugin/index.ts";
import { applyPartTransform, type MeshPart, type SceneNode, withDescendants } from "../../scene/index.ts";
import { type Edge, edgeKey, type Face, loopsOf, measure, type Shell } from "./shell.ts";

export interface Surface {
  readonly node: SceneNode;
  readonly part: MeshPart;
  /** From the part's geometry into the shell's space. */
  readonly matrix: Matrix4;
  readonly normalMatrix: Matrix3;
}

export interface SourceTriangle {
  readonly surface: Surface;
  readonly vertices: readonly number[];
  readonly shape: Triangle;
}

export interface Whole extends Shell<SourceTriangle> {
  readonly surfaces: readonly Surface[];
  readonly bounds: Box3;
  readonly volume: number;
  /** How many openings had to be closed. */
  readonly holes: number;
}

const MOST_TRIANGLES = 20_000;
/** Points that are nearer than this share of the object's size are one. */
const WELD = 1e-5;

export function surfacesOf(root: SceneNode, intoShell: Matrix4): Surface[] {
  return withDescendants([root])
    .filter((node) => node === root || !node.hidden)
    .flatMap((node) =>
      node.parts
        .filter(({ bulk, picture }) => !bulk && !picture)
        .map((part) => {
          const matrix = applyPartTransform(node.worldMatrix(new Matrix4()), part).premultiply(intoShell);
          return { node, part, matrix, normalMatrix: new Matrix3().getNormalMatrix(matrix) };
        }),
    );
}

function triangleCount({ part: { geometry } }: Surface): number {
  return Math.floor((geometry.index ?? geometry.getAttribute("position")).count / 3);
}

function trianglesOf(surface: Surface): SourceTriangle[] {
  const { geometry } = surface.part;
  const corners = surface.matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const pointOf = (vertex: number): Vector3 =>
    new Vector3().fromBufferAttribute(geometry.getAttribute("position"), vertex).applyMatrix4(surface.matrix);
  return Array.from({ length: triangleCount(surface) }, (_, at) => {
    const vertices = corners.map((corner) => geometry.index?.getX(at * 3 + corner) ?? at * 3 + corner);
    return { surface, vertices, shape: new Triangle(...vertices.map(pointOf)) };
  });
}

function faceOf(
  points: Vector3[],
  corners: readonly number[],
  origin?: SourceTriangle,
): Face<SourceTriangle> {
  const normal = new Triangle(...corners.map((corner) => points[corner])).getNormal(new Vector3());
  return { edges: corners.map((corner, at) => [corner, corners[(at + 1) % 3] as number]), normal, origin };
}

/** The loops of edges that no face continues, turned so that they can be filled. */
function openings(faces: readonly Face<SourceTriangle>[]): number[][] {
  const wanted = new Map<number, Edge[]>();
  for (const [from, to] of faces.flatMap(({ edges }) => edges)) {
    if (wanted.get(edgeKey(from, to))?.pop()) continue;
    wanted.set(edgeKey(to, from), [...(wanted.get(edgeKey(to, from)) ?? []), [to, from]]);
  }
  return loopsOf([...wanted.values()].flat());
}

function fill(points: Vector3[], loop: readonly number[]): Face<SourceTriangle>[] {
  const sum = loop.reduce((total, point) => total.add(points[point] as Vector3), new Vector3());
  const middle = points.push(sum.divideScalar(loop.length)) - 1;
  return loop.map((point, at) => faceOf(points, [point, loop[(at + 1) % loop.length] as number, middle]));
}

export function wholeOf(surfaces: readonly Surface[], name: string): Whole {
  const count = surfaces.reduce((sum, surface) => sum + triangleCount(surface), 0);
  if (count === 0) throw new UserError(`"${name}" has no mesh to break.`);
  if (count > MOST_TRIANGLES)
    throw new UserError(`"${name}" has ${count} triangles, and at most ${MOST_TRIANGLES} can be broken.`);
  const triangles = surfaces.flatMap(trianglesOf);
  const bounds = new Box3().setFromPoints(triangles.flatMap(({ shape: { a, b, c } }) => [a, b, c]));
  const size = bounds.min.distanceTo(bounds.max);
  const [points, numbers]: [Vector3[], Map<string, number>] = [[], new Map()];
  const weld = (point: Vector3): number => {
    const key = point
      .toArray()
      .map((part) => Math.round(part / (size * WELD)))
      .join();
    if (!numbers.has(key)) numbers.set(key, points.push(point) - 1);
    return numbers.get(key) as number;
  };
  const drawn = triangles.flatMap((triangle) => {
    const corners = [triangle.shape.a, triangle.shape.b, triangle.shape.c].map(weld);
    return new Set(corners).size === 3 ? faceOf(points, corners, triangle) : [];
  });
  const holes = openings(drawn);
  const faces = [...drawn, ...holes.flatMap((loop) => fill(points, loop))];
  const { volume } = measure({ points, faces });
  if (!(volume > size ** 3 * 1e-7))
    throw new UserError(`"${name}" encloses nothing, so it can't be broken. It is flat, or inside out.`);
  return { points, faces, surfaces, bounds, volume, holes: holes.length };
}
