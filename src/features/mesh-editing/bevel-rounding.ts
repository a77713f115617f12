// The curved parts of a bevel: the arc across each edge, and the dome where arcs meet.
import { MathUtils, Vector3 } from "three";
import { faceNormal } from "../meshes/schema.ts";
import { around, upTo } from "./adjacency.ts";
import type { MeshDraft } from "./mesh-draft.ts";
import { quadsBetween } from "./quad-strip.ts";
import { SAME_PLACE } from "./refusals.ts";

/** A vertex, and which way the rounded surface faces there. */
export interface SurfacePoint {
  readonly vertex: number;
  readonly normal: Vector3;
}

/**
 * An arc with both its ends, which leaves each of them toward `corner`. It is a circle's arc between the two normals,
 * stretched to fit the three points, so that along its edge it is seen as a circle however its end is slanted.
 */
export function addArc(
  draft: MeshDraft,
  from: SurfacePoint,
  to: SurfacePoint,
  corner: Vector3,
  segments: number,
): SurfacePoint[] {
  if (from.vertex === to.vertex) return Array(segments + 1).fill(from);
  const half = MathUtils.clamp(from.normal.angleTo(to.normal) / 2, 1e-3, Math.PI / 2 - 1e-3);
  const [start, end] = [draft.point(from.vertex), draft.point(to.vertex)];
  const bulge = corner.clone().sub(start.clone().lerp(end, 0.5));
  const between = upTo(segments - 1).map((step) => {
    const angle = half * ((2 * (step + 1)) / segments - 1);
    const height = (Math.cos(angle) - Math.cos(half)) / (Math.sin(half) * Math.tan(half));
    const point = start
      .clone()
      .lerp(end, (1 + Math.sin(angle) / Math.sin(half)) / 2)
      .addScaledVector(bulge, height);
    const normal = from.normal
      .clone()
      .multiplyScalar(Math.sin(half - angle))
      .addScaledVector(to.normal, Math.sin(half + angle));
    return { vertex: draft.addVertex(point), normal: normal.normalize() };
  });
  return [from, ...between, to];
}

function meanOf(vectors: readonly Vector3[]): Vector3 {
  return vectors.reduce((sum, vector) => sum.add(vector), new Vector3()).divideScalar(vectors.length);
}

function isFlat(points: readonly Vector3[]): boolean {
  const vertices = points.map((point) => point.toArray());
  const normal = faceNormal({ vertices, faces: [] }, { corners: upTo(points.length), surface: 0 });
  return points.every(
    (point) => Math.abs(point.dot(normal) - around(points, 0).dot(normal)) < SAME_PLACE / 10,
  );
}

/** Of the ball that best fits points with these normals. It is negative in a hollow, and small on a saddle. */
function fittedRadius(points: readonly Vector3[], normals: readonly Vector3[]): number {
  const [centre, facing] = [meanOf(points), meanOf(normals)];
  let [agreement, spread] = [0, 1e-12];
  normals.forEach((normal, index) => {
    const tilt = normal.clone().sub(facing);
    agreement += tilt.dot(around(points, index).clone().sub(centre));
    spread += tilt.lengthSq();
  });
  return agreement / spread;
}

/** The faces that close a rim: one if it is flat, and otherwise rings that draw in to a pole. */
export function domeFaces(draft: MeshDraft, rim: readonly SurfacePoint[], segments: number): number[][] {
  const [points, normals] = [rim.map(({ vertex }) => draft.point(vertex)), rim.map(({ normal }) => normal)];
  if (segments === 1 || isFlat(points)) return [rim.map(({ vertex }) => vertex)];
  const radius = fittedRadius(points, normals);
  const centres = points.map((point, index) =>
    point.clone().addScaledVector(around(normals, index), -radius),
  );
  const [centre, facing] = [meanOf(centres), meanOf(normals).normalize()];
  const pole = draft.addVertex(centre.clone().addScaledVector(facing, radius));
  const rings = Math.ceil(segments / 2);
  const meridians = rim.map(({ vertex, normal }, index) => {
    const between = upTo(rings - 1).map((ring) => {
      const inward = (ring + 1) / rings;
      const outward = normal.clone().lerp(facing, inward).normalize();
      return draft.addVertex(
        around(centres, index).clone().lerp(centre, inward).addScaledVector(outward, radius),
      );
    });
    return [vertex, ...between, pole];
  });
  return meridians.flatMap((meridian, index) => quadsBetween(around(meridians, index + 1), meridian));
}
