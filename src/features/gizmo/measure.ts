import { MathUtils, Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import {
  distanceAlongLine,
  distanceBetween,
  type Point,
  pointOnPlane,
  roundToPointer,
  shareAlong,
  type ViewCamera,
} from "../../editor/index.ts";
import type { Delta } from "./delta.ts";
import type { GizmoFrame } from "./gizmo-state.ts";
import { AXIS_INDEXES, type AxisIndex, GIZMO_PIXELS, RING_SHARE } from "./layout.ts";

export interface Grab {
  readonly camera: ViewCamera;
  readonly frame: GizmoFrame;
  readonly axes: readonly AxisIndex[];
  readonly press: Point;
  readonly local: boolean;
  readonly is2d: boolean;
}

/** Turns the pointer's place into a delta. Undefined means that it has no meaning there, and the last one stands. */
export type Measure = (pointer: Point) => Delta | undefined;

export function perAxis(value: (axis: AxisIndex) => number): Vec3 {
  return [value(0), value(1), value(2)];
}

export function measureMove({
  camera,
  frame: { origin, axes: directions },
  axes,
  press,
  local,
  is2d,
}: Grab): Measure {
  const [first] = axes;
  const normal = AXIS_INDEXES.find((axis) => !axes.includes(axis)) ?? 0;
  const locate = (pointer: Point): Vector3 | undefined => {
    if (first === undefined) return pointOnPlane(camera, pointer, origin, camera.forward);
    if (axes.length === 2) return pointOnPlane(camera, pointer, origin, directions[normal]);
    const distance = distanceAlongLine(camera, pointer, origin, directions[first]);
    return distance === undefined ? undefined : origin.clone().addScaledVector(directions[first], distance);
  };
  const start = locate(press);
  const pixel = camera.metresPerPixel(origin);
  return (pointer) => {
    const offset = start && locate(pointer)?.sub(start);
    if (!offset) return undefined;
    const isFree = (axis: AxisIndex): boolean => first === undefined || axes.includes(axis);
    const along = perAxis((axis) =>
      isFree(axis) ? roundToPointer(offset.dot(directions[axis]), pixel, is2d ? 1 : 0.001) : 0,
    );
    return { kind: "move", along, ownAxes: local && first !== undefined };
  };
}

/** The axis that a ring turns about. The view's ring turns about the line towards the viewer. */
export function ringAxis({ camera, frame, axes: [first] }: Pick<Grab, "camera" | "frame" | "axes">): Vector3 {
  return first === undefined ? camera.forward.clone().negate() : frame.axes[first];
}

/** Below this, a ring is seen too nearly edge on for the pointer to go round it. */
const LEAST_FACING = 0.2;

export function measureRotation(grab: Grab): Measure {
  const { camera, frame, press } = grab;
  const axis = ringAxis(grab);
  const sight = camera.directionTo(frame.origin);
  const spoke = (pointer: Point): Vector3 | undefined =>
    pointOnPlane(camera, pointer, frame.origin, axis)?.sub(frame.origin);
  const turn = (radians: number): Delta => ({
    kind: "rotate",
    axis,
    degrees: Math.round(MathUtils.radToDeg(radians) * 100) / 100,
  });

  let last = spoke(press);
  if (!last || Math.abs(axis.dot(sight)) < LEAST_FACING) {
    // The ring's near side is rolled like a wheel instead.
    const tangent = sight.clone().cross(axis).normalize();
    const [x, y] = [tangent.dot(camera.right), -tangent.dot(camera.up)];
    return (pointer) =>
      turn(((pointer.x - press.x) * x + (pointer.y - press.y) * y) / (GIZMO_PIXELS * RING_SHARE));
  }
  // Summed step by step, so that a drag can go round more than half a turn.
  let total = 0;
  return (pointer) => {
    const next = spoke(pointer);
    if (!next || !last || next.length() < camera.metresPerPixel(frame.origin) * 2) return undefined;
    total += Math.atan2(last.clone().cross(next).dot(axis), last.dot(next));
    last = next;
    return turn(total);
  };
}

/** A scale of exactly zero could never be dragged back up. */
const LEAST_FACTOR = 0.001;

export function measureScale({ camera, frame, axes, press, is2d }: Grab): Measure {
  const centre = camera.toScreen(frame.origin);
  const reach = new Vector3();
  for (const axis of axes) reach.addScaledVector(frame.axes[axis], camera.metresPerPixel(frame.origin) * 10);
  const outward = camera.toScreen(reach.add(frame.origin));
  const grabbedAt = shareAlong(press, centre, outward);
  const byRatio = axes.length > 0 && Math.abs(grabbedAt) * distanceBetween(centre, outward) > 3;
  return (pointer) => {
    // The centre handle has no direction of its own: right and up grow, and left and down shrink.
    const exact = byRatio
      ? shareAlong(pointer, centre, outward) / grabbedAt
      : 2 ** ((pointer.x - press.x - (pointer.y - press.y)) / GIZMO_PIXELS);
    const factor = Math.round(exact * 1000) / 1000 || LEAST_FACTOR;
    return {
      kind: "scale",
      factors: perAxis((axis) =>
        (axes.length === 0 ? !(is2d && axis === 2) : axes.includes(axis)) ? factor : 1,
      ),
    };
  };
}
