import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";

export interface Face {
  /** At least three different vertices, anticlockwise as seen from outside. It may be concave, and has no holes. */
  readonly corners: readonly number[];
  /** Its place in the solid's list of surfaces. */
  readonly surface: number;
}

/** Polygons that share vertices. It is never changed: an edit makes another, and shares what it can. */
export interface PolyMesh {
  readonly vertices: readonly Vec3[];
  readonly faces: readonly Face[];
}

export function vertexAt(mesh: PolyMesh, index: number, target = new Vector3()): Vector3 {
  return target.fromArray(mesh.vertices[index] as Vec3);
}

/** Points out of the face, and is as long as the face's area. It is right for concave and bent faces too. */
export function areaVector({ vertices }: PolyMesh, { corners }: Face, target = new Vector3()): Vector3 {
  target.set(0, 0, 0);
  let from = vertices[corners[corners.length - 1] as number] as Vec3;
  for (const corner of corners) {
    const to = vertices[corner] as Vec3;
    target.x += (from[1] - to[1]) * (from[2] + to[2]);
    target.y += (from[2] - to[2]) * (from[0] + to[0]);
    target.z += (from[0] - to[0]) * (from[1] + to[1]);
    from = to;
  }
  return target.multiplyScalar(0.5);
}

/** Of unit length. A face with no area looks up. */
export function faceNormal(mesh: PolyMesh, face: Face, target = new Vector3()): Vector3 {
  return areaVector(mesh, face, target).lengthSq() > 1e-30 ? target.normalize() : target.set(0, 1, 0);
}

/** The mean of some vertices. */
export function centreOf(mesh: PolyMesh, vertices: readonly number[]): Vector3 {
  const [sum, point] = [new Vector3(), new Vector3()];
  for (const vertex of vertices) sum.add(vertexAt(mesh, vertex, point));
  return sum.divideScalar(vertices.length || 1);
}

/** Leaves out the vertices that no face uses. `renumbered` gives each old vertex's new number, or -1. */
export function withoutLooseVertices(mesh: PolyMesh): { mesh: PolyMesh; renumbered: Int32Array } {
  const renumbered = new Int32Array(mesh.vertices.length).fill(-1);
  for (const { corners } of mesh.faces) for (const corner of corners) renumbered[corner] = 0;
  const vertices: Vec3[] = [];
  mesh.vertices.forEach((vertex, index) => {
    if (renumbered[index] === 0) renumbered[index] = vertices.push(vertex) - 1;
  });
  if (vertices.length === mesh.vertices.length) return { mesh, renumbered };
  const faces = mesh.faces.map((face) => ({
    ...face,
    corners: face.corners.map((corner) => renumbered[corner] as number),
  }));
  return { mesh: { vertices, faces }, renumbered };
}
