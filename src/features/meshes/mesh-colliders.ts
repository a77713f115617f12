import type { ColliderPart } from "../../scene/index.ts";
import { faceNormal, type PolyMesh, vertexAt } from "./poly-mesh.ts";
import { isClosed } from "./topology.ts";
import { triangulate } from "./triangulate.ts";

/** Telling whether a mesh is convex costs its faces times its vertices. */
const MOST_HULL_VERTICES = 1024;

function isConvex(mesh: PolyMesh): boolean {
  if (mesh.vertices.length > MOST_HULL_VERTICES || !isClosed(mesh)) return false;
  return mesh.faces.every((face) => {
    const normal = faceNormal(mesh, face);
    const heights = face.corners.map((corner) => vertexAt(mesh, corner).dot(normal));
    const limit = Math.min(...heights) + 1e-4;
    return mesh.vertices.every(([x, y, z]) => x * normal.x + y * normal.y + z * normal.z <= limit);
  });
}

/** Its hull if that is the mesh itself, and otherwise its triangles. */
export function meshColliders(mesh: PolyMesh): ColliderPart[] {
  if (mesh.faces.length === 0) return [];
  if (isConvex(mesh)) return [{ type: "convex", points: mesh.vertices }];
  return [
    {
      type: "mesh",
      vertices: mesh.vertices,
      triangles: mesh.faces.flatMap((face) => triangulate(mesh, face)),
    },
  ];
}
