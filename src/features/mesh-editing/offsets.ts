// How a corner must move for the sides or faces that meet there to move by one metre each.
import { Matrix3, Vector3 } from "three";
import { faceNormal, type PolyMesh, vertexAt } from "../meshes/schema.ts";
import { faceAt, type Side } from "./adjacency.ts";

/** A spike's exact offset has no bound. */
const LONGEST_MITRE = 50;
const LONGEST_THICKENING = 5;
const FLAT_COSINE = 0.9999;

export function normalOf(mesh: PolyMesh, face: number): Vector3 {
  return faceNormal(mesh, faceAt(mesh, face));
}

export function directionOf(mesh: PolyMesh, from: number, to: number): Vector3 {
  return vertexAt(mesh, to).sub(vertexAt(mesh, from)).normalize();
}

export function areParallel(a: Vector3, b: Vector3): boolean {
  return a.dot(b) > FLAT_COSINE;
}

/** Square to a side, and into its face. */
export function inwardOf(mesh: PolyMesh, { face, from, to }: Side): Vector3 {
  return normalOf(mesh, face)
    .cross(directionOf(mesh, from, to))
    .normalize();
}

/** Goes one metre in each of two directions. */
export function mitre(a: Vector3, b: Vector3): Vector3 {
  const sum = a.clone().add(b);
  return sum.divideScalar(Math.max(1 + a.dot(b), 1e-9)).clampLength(0, LONGEST_MITRE);
}

/** Goes one metre in each of any number of directions, or as nearly as can be. */
export function evenOffset(directions: readonly Vector3[]): Vector3 {
  // Least squares, damped so that directions that are nearly the same do not throw the corner sideways. Repeating
  // it takes the damping's error out of the directions that do differ.
  const system = new Matrix3().multiplyScalar(0.005);
  for (const direction of directions)
    system.elements.forEach((sum, at) => {
      system.elements[at] = sum + direction.getComponent(at % 3) * direction.getComponent(Math.floor(at / 3));
    });
  system.invert();
  const offset = new Vector3();
  for (let round = 0; round < 6; round++) {
    const lacking = new Vector3();
    for (const direction of directions) lacking.addScaledVector(direction, 1 - direction.dot(offset));
    offset.add(lacking.applyMatrix3(system));
  }
  return offset.clampLength(0, LONGEST_THICKENING);
}
