// Ear clipping that keeps every corner. The libraries drop corners that lie on a straight side, and those are just
// the ones that a cut adds to its neighbours: without them a crack would open.
import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { type Face, faceNormal, type PolyMesh, vertexAt } from "./poly-mesh.ts";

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

/** In cubic metres, of the triangles as they are drawn. It is negative for a mesh that is inside out. */
export function volumeOf(mesh: PolyMesh): number {
  const corners = mesh.faces.flatMap((face) => triangulate(mesh, face));
  const point = (index: number): Vector3 => vertexAt(mesh, corners[index] as number);
  let sum = 0;
  for (let at = 0; at < corners.length; at += 3) sum += point(at).dot(point(at + 1).cross(point(at + 2)));
  return sum / 6;
}
