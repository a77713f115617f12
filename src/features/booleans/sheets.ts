import { Vector3 } from "three";
import {
  edgeKey,
  type Face,
  faceNormal,
  type PolyMesh,
  sidesOf,
  topologyOf,
  vertexAt,
} from "../meshes/schema.ts";

/** The surface of the faces that `backed` adds. */
export const BACKING = -1;

const THICKNESS = 0.001;

/** A flat open mesh, such as a plane, as a thin slab that a boolean can cut. Undefined if it is not flat. */
export function backed(mesh: PolyMesh): PolyMesh | undefined {
  const [first] = mesh.faces;
  if (!first) return undefined;
  const normal = faceNormal(mesh, first);
  const point = vertexAt(mesh, first.corners[0] as number);
  if (mesh.vertices.some((vertex) => Math.abs(new Vector3(...vertex).sub(point).dot(normal)) > 1e-5))
    return undefined;
  const count = mesh.vertices.length;
  const { facesOfEdge } = topologyOf(mesh);
  const back = mesh.faces.map(({ corners }) => corners.map((corner) => corner + count).reverse());
  const rim = mesh.faces
    .flatMap(sidesOf)
    .filter(([from, to]) => facesOfEdge.get(edgeKey(from, to))?.length === 1)
    .map(([from, to]) => [to, from, from + count, to + count]);
  return {
    vertices: [
      ...mesh.vertices,
      ...mesh.vertices.map((vertex) => new Vector3(...vertex).addScaledVector(normal, -THICKNESS).toArray()),
    ],
    faces: [...mesh.faces, ...[...back, ...rim].map((corners): Face => ({ corners, surface: BACKING }))],
  };
}
