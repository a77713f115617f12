// Ear clipping that keeps every corner. The libraries drop corners that lie on a straight side, and those are just
// the ones that a cut adds to its neighbours: without them a crack would open.
import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { type Face, faceNormal, type PolyMesh, vertexAt } from "./poly-mesh.ts";
import { edgeKey, sidesOf } from "./topology.ts";

/** A corner that is nearer than this to a line, in metres, is on it. Stored vertices are rounded to a tenth of it. */
const ON_LINE = 1e-5;

interface Corner {
  readonly vertex: number;
  readonly x: number;
  readonly y: number;
}

const normal = new Vector3();

/** The face as seen along the axis that it most nearly faces, still anticlockwise. */
function flatten(mesh: PolyMesh, face: Face): Corner[] {
  const { x, y, z } = faceNormal(mesh, face, normal);
  const axis = Math.abs(x) > Math.abs(y) && Math.abs(x) > Math.abs(z) ? 0 : Math.abs(y) > Math.abs(z) ? 1 : 2;
  const side = Math.sign(normal.getComponent(axis));
  return face.corners.map((vertex) => {
    const point = mesh.vertices[vertex] as Vec3;
    return { vertex, x: (point[(axis + 1) % 3] as number) * side, y: point[(axis + 2) % 3] as number };
  });
}

/** How far a point is to the left of a line. */
function leftOf(from: Corner, to: Corner, point: Corner): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  return (x * (point.y - from.y) - y * (point.x - from.x)) / (Math.sqrt(x * x + y * y) || 1);
}

function isEar(ring: readonly Corner[], index: number, slack: number): boolean {
  const [a, b, c] = [ring.at(index - 1), ring[index], ring[(index + 1) % ring.length]] as [
    Corner,
    Corner,
    Corner,
  ];
  if (leftOf(c, a, b) <= slack) return false;
  return !ring.some(
    (other) =>
      other !== a &&
      other !== b &&
      other !== c &&
      leftOf(c, a, other) >= -slack &&
      leftOf(a, b, other) >= 0 &&
      leftOf(b, c, other) >= 0,
  );
}

/** A face that crosses itself or has no area may have no ear. Any corner then keeps the mesh closed. */
function findEar(ring: readonly Corner[], start: number): number {
  for (const slack of [ON_LINE, 0]) {
    for (let step = 0; step < ring.length; step++) {
      const index = (start + step) % ring.length;
      if (isEar(ring, index, slack)) return index;
    }
  }
  return start % ring.length;
}

/** Three vertices for each triangle, wound as the face is. There are always two triangles fewer than corners. */
export function triangulate(mesh: PolyMesh, face: Face): readonly number[] {
  if (face.corners.length === 3) return face.corners;
  const ring = flatten(mesh, face);
  const triangles: number[] = [];
  // Skipping a corner after each cut goes round the face, which gives fatter triangles than a fan.
  for (let index = 0; ring.length > 2; ring.splice(index, 1)) {
    index = ring.length === 3 ? 1 : findEar(ring, index + 1);
    for (const step of [-1, 0, 1]) triangles.push((ring.at((index + step) % ring.length) as Corner).vertex);
  }
  return triangles;
}

function threes(corners: readonly number[]): [number, number, number][] {
  const triangles: [number, number, number][] = [];
  for (let at = 0; at < corners.length; at += 3)
    triangles.push(corners.slice(at, at + 3) as [number, number, number]);
  return triangles;
}

function withVertexOn(corners: readonly number[], edge: number, middle: number): number[] {
  return threes(corners).flatMap((triangle) => {
    const twice = [...triangle, ...triangle];
    const start = triangle.findIndex((from, index) => edgeKey(from, twice[index + 1] as number) === edge);
    if (start < 0) return triangle;
    const [from, to, apex] = twice.slice(start) as [number, number, number];
    return [from, middle, apex, middle, to, apex];
  });
}

/**
 * The same surface as `triangulate` gives, with each face's triangles listed by face, and closed if the mesh is. Where
 * a face's diagonal would double an edge or another face's diagonal, it gets a new vertex half way along.
 */
export function triangulateMesh(mesh: PolyMesh): {
  vertices: readonly Vec3[];
  triangles: (readonly number[])[];
} {
  const vertices = [...mesh.vertices];
  const taken = new Set(mesh.faces.flatMap(sidesOf).map((side) => edgeKey(...side)));
  const triangles = mesh.faces.map((face) => {
    let corners = triangulate(mesh, face);
    const next = new Map(sidesOf(face));
    for (const [from, to] of threes(corners).flatMap((triangle) => sidesOf({ ...face, corners: triangle }))) {
      if (from > to || next.get(from) === to) continue;
      if (taken.has(edgeKey(from, to))) {
        const middle = vertices.push(vertexAt(mesh, from).lerp(vertexAt(mesh, to), 0.5).toArray()) - 1;
        corners = withVertexOn(corners, edgeKey(from, to), middle);
      }
      taken.add(edgeKey(from, to));
    }
    return corners;
  });
  return { vertices, triangles };
}

/** In cubic metres, of the triangles as they are drawn. It is negative for a mesh that is inside out. */
export function volumeOf(mesh: PolyMesh): number {
  const corners = mesh.faces.flatMap((face) => triangulate(mesh, face));
  const point = (index: number): Vector3 => vertexAt(mesh, corners[index] as number);
  let sum = 0;
  for (let at = 0; at < corners.length; at += 3) sum += point(at).dot(point(at + 1).cross(point(at + 2)));
  return sum / 6;
}
