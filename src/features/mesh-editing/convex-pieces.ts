import {
  edgeKey,
  type Face,
  faceNormal,
  type PolyMesh,
  sidesOf,
  triangulate,
  vertexAt,
} from "../meshes/schema.ts";
import { around, cornerFrom, upTo } from "./adjacency.ts";
import { directionOf } from "./offsets.ts";

/** The sine of the least turn that makes a corner. */
const LEAST_TURN = 1e-3;

/** The face without the corners that lie on a straight side, as a cut in a neighbour leaves them. */
export function withTrueCorners(mesh: PolyMesh, face: Face): Face {
  const corners = face.corners.filter((corner, index, all) => {
    const [before, after] = [
      directionOf(mesh, around(all, index - 1), corner),
      directionOf(mesh, corner, around(all, index + 1)),
    ];
    return before.dot(after) <= 0 || before.cross(after).length() > LEAST_TURN;
  });
  return corners.length >= 3 ? { ...face, corners } : face;
}

export function isConvex(mesh: PolyMesh, face: Face): boolean {
  const normal = faceNormal(mesh, face);
  return sidesOf(face).every(([from, to], index) => {
    const onward = directionOf(mesh, to, around(face.corners, index + 2));
    return directionOf(mesh, from, to).cross(onward).dot(normal) > LEAST_TURN;
  });
}

/** Triangles that cover a face, paired into convex quads where they can be, across the longest diagonals first. */
export function convexPieces(mesh: PolyMesh, face: Face): (readonly number[])[] {
  const flat = triangulate(mesh, face);
  const triangles = upTo(flat.length / 3).map(
    (at): Face => ({ ...face, corners: flat.slice(at * 3, at * 3 + 3) }),
  );
  const firstAt = new Map<number, Face>();
  const pairs = triangles.flatMap((triangle) =>
    sidesOf(triangle).flatMap(([from, to]) => {
      const other = firstAt.get(edgeKey(from, to));
      firstAt.set(edgeKey(from, to), triangle);
      if (!other) return [];
      const corners = [from, cornerFrom(other, from, 1), to, cornerFrom(triangle, to, 1)];
      return [{ triangle, other, corners, length: vertexAt(mesh, from).distanceTo(vertexAt(mesh, to)) }];
    }),
  );
  const pieces = new Set(triangles);
  for (const { triangle, other, corners } of pairs.sort((a, b) => b.length - a.length)) {
    if (!pieces.has(triangle) || !pieces.has(other) || !isConvex(mesh, { ...face, corners })) continue;
    pieces.delete(triangle);
    pieces.delete(other);
    pieces.add({ ...face, corners });
  }
  return Array.from(pieces, ({ corners }) => corners);
}
