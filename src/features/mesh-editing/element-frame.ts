// Where some elements are in the world, and which way they look.
import { Box3, Matrix3, Vector3 } from "three";
import type { Axes, Pivot } from "../gizmo/commands.ts";
import {
  areaVector,
  centreOf,
  edgeOfKey,
  type Face,
  sidesOf,
  topologyOf,
  vertexAt,
} from "../meshes/schema.ts";
import type { MeshTarget } from "./element-editing.ts";
import { verticesOf } from "./element-selection.ts";

export function originOf({ node, solid: { mesh }, elements }: MeshTarget, pivot: Pivot = "median"): Vector3 {
  const vertices = verticesOf(
    mesh,
    pivot === "active" ? { ...elements, items: elements.items.slice(-1) } : elements,
  );
  const world = node.worldMatrix();
  if (pivot !== "bounds") return centreOf(mesh, vertices).applyMatrix4(world);
  const points = vertices.map((vertex) => vertexAt(mesh, vertex).applyMatrix4(world));
  return new Box3().setFromPoints(points).getCenter(new Vector3());
}

function facesOf({ solid: { mesh }, elements: { kind } }: MeshTarget, item: number): Face[] {
  const { facesOfEdge, facesOfVertex } = topologyOf(mesh);
  const faces = kind === "face" ? [item] : kind === "edge" ? facesOfEdge.get(item) : facesOfVertex[item];
  return (faces ?? []).map((face) => mesh.faces[face] as Face);
}

/** The mean of their faces' normals or, where those cancel out, the last one's. */
export function normalOf(target: MeshTarget): Vector3 {
  const toWorld = new Matrix3().getNormalMatrix(target.node.worldMatrix());
  const faces = target.elements.items.flatMap((item) => facesOf(target, item));
  const normals = faces.map((face) => areaVector(target.solid.mesh, face).applyNormalMatrix(toWorld));
  const sum = normals.reduce((total, normal) => total.add(normal), new Vector3());
  const normal = [sum, normals.at(-1)].find((candidate) => candidate && candidate.lengthSq() > 1e-6);
  return normal?.normalize() ?? new Vector3(0, 1, 0);
}

/** Y is the normal. X runs along the last edge, or the last face's longest side. */
export function normalAxesOf(target: MeshTarget): Axes {
  const {
    node,
    solid: { mesh },
    elements,
  } = target;
  const up = normalOf(target);
  const last = elements.items.at(-1) as number;
  const sides = elements.kind === "edge" ? [edgeOfKey(last)] : facesOf(target, last).flatMap(sidesOf);
  const toWorld = new Matrix3().setFromMatrix4(node.worldMatrix());
  const directions = sides.map(([from, to]) =>
    vertexAt(mesh, to).sub(vertexAt(mesh, from)).applyMatrix3(toWorld).projectOnPlane(up),
  );
  const fallback = new Vector3(up.y, up.z, -up.x).projectOnPlane(up).multiplyScalar(1e-6);
  const across = directions
    .reduce((best, one) => (one.length() > best.length() + 1e-9 ? one : best), fallback)
    .normalize();
  return [across, up, across.clone().cross(up)];
}
