import { Plane, Vector3 } from "three";
import type { Point } from "./input-events.ts";
import { pointBetween, shareAlong } from "./screen-geometry.ts";
import type { ViewCamera } from "./view-camera.ts";

/** Near the horizon one pixel is kilometres, and a drag that went there would lose what it holds. */
const FARTHEST_IN_DEPTHS = 200;

function isReachable(camera: ViewCamera, origin: Vector3, point: Vector3): boolean {
  if (!Number.isFinite(point.lengthSq())) return false;
  if (camera.isOrthographic) return true;
  const depth = camera.depthOf(point);
  return depth > 0 && depth < Math.max(camera.depthOf(origin), 1) * FARTHEST_IN_DEPTHS;
}

/**
 * How far along a line of the world the pointer is, in metres from `origin`. Undefined if that has no
 * answer: the line points at the camera, or the pointer is past where the line vanishes.
 */
export function distanceAlongLine(
  camera: ViewCamera,
  pointer: Point,
  origin: Vector3,
  direction: Vector3,
): number | undefined {
  // The pointer is first put on the line's image, so that moving across the line does nothing.
  const start = camera.toScreen(origin);
  const ahead = camera.toScreen(
    origin.clone().addScaledVector(direction, camera.metresPerPixel(origin) * 10),
  );
  const ray = camera.rayAt(pointBetween(start, ahead, shareAlong(pointer, start, ahead)));
  const alignment = direction.dot(ray.direction);
  const spread = 1 - alignment * alignment;
  if (spread < 1e-8) return undefined;
  const toRay = ray.origin.clone().sub(origin);
  const distance = (toRay.dot(direction) - alignment * toRay.dot(ray.direction)) / spread;
  return isReachable(camera, origin, origin.clone().addScaledVector(direction, distance))
    ? distance
    : undefined;
}

/** The point of a plane under the pointer. Undefined if the plane is seen edge on, or the pointer is off its horizon. */
export function pointOnPlane(
  camera: ViewCamera,
  pointer: Point,
  origin: Vector3,
  normal: Vector3,
): Vector3 | undefined {
  const ray = camera.rayAt(pointer);
  const slope = normal.dot(ray.direction);
  if (Math.abs(slope) < 1e-4) return undefined;
  const height = new Plane().setFromNormalAndCoplanarPoint(normal, origin).distanceToPoint(ray.origin);
  const point = ray.at(-height / slope, new Vector3());
  return isReachable(camera, origin, point) ? point : undefined;
}

/** Rounds away the digits that are finer than the pointer can aim, so that a drag gives 1.237 and not 1.236841. */
export function roundToPointer(metres: number, metresPerPixel: number, coarsest: number): number {
  const step = Math.min(10 ** Math.floor(Math.log10(metresPerPixel / 2)), coarsest);
  return Math.round(metres / step) * step;
}

/** Within about ten degrees of the line of sight, a pixel along a line's image is too much of the line. */
const STEEPEST = 0.985;

/** Like `distanceAlongLine`, but a line that points at the camera is followed by moving up and down. */
export function pullAlongLine(
  camera: ViewCamera,
  pointer: Point,
  origin: Vector3,
  direction: Vector3,
): number | undefined {
  if (Math.abs(camera.directionTo(origin).dot(direction)) < STEEPEST)
    return distanceAlongLine(camera, pointer, origin, direction);
  return (camera.toScreen(origin).y - pointer.y) * camera.metresPerPixel(origin);
}
