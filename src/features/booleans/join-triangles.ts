import { jsonEqual } from "../../document/index.ts";
import { type Face, faceNormal, type PolyMesh, sidesOf, withoutLooseVertices } from "../meshes/schema.ts";

/** Adds a triangle to an outline that it shares a side with, unless the outline would then touch itself. */
function absorb({ vertices }: PolyMesh, outline: number[], triangle: Face): boolean {
  for (const [from, to] of sidesOf(triangle)) {
    const at = outline.indexOf(to);
    const around = (step: number): number | undefined => outline.at((at + step) % outline.length);
    if (at < 0 || around(1) !== from) continue;
    const tip = triangle.corners.find((corner) => corner !== from && corner !== to) as number;
    // Where two cuts meet at a corner, two vertices are in one place.
    if (!outline.some((corner) => jsonEqual(vertices[corner], vertices[tip]))) outline.splice(at + 1, 0, tip);
    // It fills a notch, whose innermost corner is then inside the face.
    else if (around(2) === tip && outline.length > 3) outline.splice((at + 1) % outline.length, 1);
    else continue;
    return true;
  }
  return false;
}

function outlinesOf(mesh: PolyMesh, triangles: readonly Face[]): Face[] {
  const left = new Set(triangles);
  const faces: Face[] = [];
  for (const first of left) {
    left.delete(first);
    const corners = [...first.corners];
    const normal = faceNormal(mesh, first);
    for (let before = 0; before !== left.size; ) {
      before = left.size;
      for (const other of left)
        if (faceNormal(mesh, other).dot(normal) > 0.9999 && absorb(mesh, corners, other)) left.delete(other);
    }
    faces.push({ corners, surface: first.surface });
  }
  return faces;
}

/** Makes the triangles that come from one face into few polygons. A face with a hole in it becomes two. */
export function joinTriangles(mesh: PolyMesh, origins: readonly number[]): PolyMesh {
  const groups = new Map<number | undefined, Face[]>();
  mesh.faces.forEach((face, index) => {
    if (!groups.get(origins[index])?.push(face)) groups.set(origins[index], [face]);
  });
  const faces = [...groups.values()].flatMap((triangles) => outlinesOf(mesh, triangles));
  return withoutLooseVertices({ vertices: mesh.vertices, faces }).mesh;
}
