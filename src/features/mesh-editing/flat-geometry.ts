import { MathUtils, Vector2, Vector3 } from "three";
import { around } from "./adjacency.ts";

/** Lays points out as seen from the side that a normal points to, keeping lengths in the plane and windings. */
export function flattener(normal: Vector3): (point: Vector3) => Vector2 {
  const across = (Math.abs(normal.y) < 0.9 ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0))
    .cross(normal)
    .normalize();
  const up = normal.clone().cross(across);
  return (point) => new Vector2(point.dot(across), point.dot(up));
}

/** Twice the area of a triangle. It is positive if the way through the points turns left. */
export function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** How far along a segment its nearest place to a point is, from 0 to 1. */
export function fractionAlong(from: Vector2, to: Vector2, point: Vector2): number {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return MathUtils.clamp(along / (from.distanceToSquared(to) || 1), 0, 1);
}

export function distanceToSegment(from: Vector2, to: Vector2, point: Vector2): number {
  return from
    .clone()
    .lerp(to, fractionAlong(from, to, point))
    .distanceTo(point);
}

/** How far along the first segment it passes from one side of the second to the other, if it does. */
export function crossing(from: Vector2, to: Vector2, a: Vector2, b: Vector2): number | undefined {
  const [before, after] = [turn(a, b, from), turn(a, b, to)];
  return before * after < 0 && turn(from, to, a) * turn(from, to, b) < 0
    ? before / (before - after)
    : undefined;
}

export function isInside(ring: readonly Vector2[], point: Vector2): boolean {
  const passesRight = (from: Vector2, index: number): boolean => {
    const to = around(ring, index + 1);
    return from.y > point.y !== to.y > point.y && turn(from, to, point) > 0 === to.y > from.y;
  };
  return ring.filter(passesRight).length % 2 === 1;
}
