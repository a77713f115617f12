import { MathUtils, Vector2, Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { type Face, vertexAt } from "./poly-mesh.ts";
import type { Solid, Surface } from "./solid.ts";
import { edgeKey, sidesOf, type Topology } from "./topology.ts";

/** Lays a face flat, in metres: a point's coordinates are its lengths along two axes, less `start`. */
export interface Projection {
  readonly across: Vector3;
  readonly down: Vector3;
  readonly start: Vector2;
}

/** The least length along a direction of any corner of a box that stands on the origin. */
function leastAlong({ x, y, z }: Vector3, [width, height, depth]: Vec3): number {
  return Math.min(0, y * height) - (Math.abs(x) * width + Math.abs(z) * depth) / 2;
}

/** Upright and unmirrored from outside. All faces in one plane get the same, so a texture runs on across them. */
function upright(normal: Vector3, uvBox: Vec3): Projection {
  const isLevel = Math.abs(normal.y) > 0.9999;
  const across = (
    isLevel ? new Vector3(1, 0, 0).projectOnPlane(normal) : new Vector3(normal.z, 0, -normal.x)
  ).normalize();
  const down = across.clone().cross(normal);
  return { across, down, start: new Vector2(leastAlong(across, uvBox), leastAlong(down, uvBox)) };
}

/** A neighbour's projection, folded over the edge between them, so that the texture runs on round the bend. */
function foldedOver(from: Projection, hinge: readonly [Vector3, Vector3], normal: Vector3): Projection {
  const along = hinge[1].clone().sub(hinge[0]).projectOnPlane(normal).normalize();
  const [cosine, sine] = new Vector2(along.dot(from.across), along.dot(from.down)).normalize().toArray();
  const across = along.clone().multiplyScalar(cosine).addScaledVector(along.clone().cross(normal), -sine);
  const down = across.clone().cross(normal);
  const shift = (axis: Vector3, was: Vector3): number => hinge[0].dot(axis) - hinge[0].dot(was);
  return {
    across,
    down,
    start: new Vector2(shift(across, from.across), shift(down, from.down)).add(from.start),
  };
}

/** One for each face. Faces that `joins` says are one curve are unrolled together, as a label comes off a tin. */
export function projectFaces(
  { mesh, uvBox }: Solid,
  normals: readonly Vector3[],
  topology: Topology,
  joins: (face: number, other: number) => boolean,
): Projection[] {
  const projections: Projection[] = [];
  mesh.faces.forEach((_, first) => {
    if (projections[first]) return;
    projections[first] = upright(normals[first] as Vector3, uvBox);
    const reached = joins(first, first) ? [first] : [];
    for (const face of reached) {
      for (const [from, to] of sidesOf(mesh.faces[face] as Face)) {
        for (const other of topology.facesOfEdge.get(edgeKey(from, to)) ?? []) {
          if (projections[other] || !joins(face, other)) continue;
          const hinge = [vertexAt(mesh, from), vertexAt(mesh, to)] as const;
          projections[other] = foldedOver(projections[face] as Projection, hinge, normals[other] as Vector3);
          reached.push(other);
        }
      }
    }
  });
  return projections;
}

/** Counted from the top left of an image, as glTF does. */
export function textureCoordinates(
  point: Vector3,
  { across, down, start }: Projection,
  surface: Surface,
  target: Vector2,
): Vector2 {
  const [x, y] = [point.dot(across) - start.x, point.dot(down) - start.y];
  const angle = MathUtils.degToRad(surface.rotation);
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return target.set(
    (x * cosine + y * sine) / (surface.scale[0] || 1) + surface.offset[0],
    (y * cosine - x * sine) / (surface.scale[1] || 1) + surface.offset[1],
  );
}
