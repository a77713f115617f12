import type { Vector3 } from "three";
import {
  circlePoints,
  distanceBetween,
  distanceToLine,
  distanceToPolygon,
  OVERLAY_COLORS,
  type Point,
  pointBetween,
  type SceneTab,
  squareAround,
  type ViewCamera,
} from "../../editor/index.ts";
import type { Gizmo, GizmoFrame } from "./gizmo-state.ts";

export type AxisIndex = 0 | 1 | 2;

export const AXIS_INDEXES = [0, 1, 2] as const;
export const AXIS_NAMES = ["x", "y", "z"] as const;

/** One part of the gizmo, as it lies on the screen. Painting and hit testing both read this, so they agree. */
export interface GizmoHandle {
  readonly id: string;
  /** One axis, the two of a plane, or none for a handle that works in the view's plane or on all axes alike. */
  readonly axes: readonly AxisIndex[];
  readonly color: string;
  readonly line?: readonly Point[];
  readonly polygon?: readonly Point[];
  /** Where it might be grabbed, best first. */
  readonly grips: readonly Point[];
}

/** The length of an axis that lies flat in the view, in CSS pixels. */
export const GIZMO_PIXELS = 112;
export const RING_SHARE = 0.86;
const GRAB_PIXELS = 7;

class Projector {
  readonly centre: Point;
  readonly size: number;
  readonly sight: Vector3;

  constructor(
    readonly camera: ViewCamera,
    readonly frame: GizmoFrame,
  ) {
    this.centre = camera.toScreen(frame.origin);
    this.size = camera.metresPerPixel(frame.origin) * GIZMO_PIXELS;
    this.sight = camera.directionTo(frame.origin);
  }

  /** The pixel of a point given as shares of the gizmo's size along some of its axes. */
  at(...steps: readonly (readonly [AxisIndex, number])[]): Point {
    const point = this.frame.origin.clone();
    for (const [axis, share] of steps) point.addScaledVector(this.frame.axes[axis], share * this.size);
    return this.camera.toScreen(point);
  }

  /** One for an axis that points at the camera or away, and zero for one that lies flat in the view. */
  facing(axis: AxisIndex): number {
    return Math.abs(this.frame.axes[axis].dot(this.sight));
  }
}

function arrowhead(from: Point, tip: Point): Point[] {
  const length = distanceBetween(from, tip);
  const [x, y] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
  const at = (back: number, aside: number): Point => ({
    x: tip.x - x * back - y * aside,
    y: tip.y - y * back + x * aside,
  });
  return [tip, at(20, 7.5), at(22, 3.5), at(22, -3.5), at(20, -7.5)];
}

/** An axis that points at the camera can't be dragged along, and is left out. */
function axisHandles(tool: "move" | "scale", view: Projector): GizmoHandle[] {
  return AXIS_INDEXES.filter((axis) => view.facing(axis) < 0.975).map((axis) => {
    const end = view.at([axis, tool === "move" ? 1 : 0.92]);
    const { centre } = view;
    const length = distanceBetween(centre, end);
    return {
      id: `${tool}.${AXIS_NAMES[axis]}`,
      axes: [axis],
      color: OVERLAY_COLORS[AXIS_NAMES[axis]],
      line: [pointBetween(centre, end, 8 / length), pointBetween(centre, end, 1 - 8 / length)],
      polygon: tool === "move" ? arrowhead(centre, end) : squareAround(end, 6),
      grips: [0.8, 0.9, 0.7, 0.6, 0.5, 0.97, 0.4].map((share) => pointBetween(centre, end, share)),
    };
  });
}

function planeHandles(tool: "move" | "scale", view: Projector): GizmoHandle[] {
  return AXIS_INDEXES.filter((normal) => view.facing(normal) > 0.17).map((normal) => {
    const [first, second] = AXIS_INDEXES.filter((axis) => axis !== normal) as [AxisIndex, AxisIndex];
    const at = (along: number, across: number): Point => view.at([first, along], [second, across]);
    return {
      id: `${tool}.${AXIS_NAMES[first]}${AXIS_NAMES[second]}`,
      axes: [first, second],
      color: OVERLAY_COLORS[AXIS_NAMES[normal]],
      polygon: [at(0.3, 0.3), at(0.52, 0.3), at(0.52, 0.52), at(0.3, 0.52)],
      grips: [at(0.41, 0.41), at(0.34, 0.48), at(0.48, 0.34), at(0.49, 0.49), at(0.33, 0.33)],
    };
  });
}

function centreHandle(id: string, { centre }: Projector, half: number): GizmoHandle {
  return {
    id,
    axes: [],
    color: OVERLAY_COLORS.text,
    polygon: squareAround(centre, half),
    grips: [centre, ...squareAround(centre, half)],
  };
}

/** Only the near half of a ring is shown, unless it faces the camera. */
function ringHandle(axis: AxisIndex, view: Projector): GizmoHandle {
  const { origin, axes } = view.frame;
  const radius = view.size * RING_SHARE;
  const circle = circlePoints(origin, axes[axis], radius).slice(1);
  const behind = circle.map((point) => point.clone().sub(origin).dot(view.sight) / radius);
  const farthest = behind.indexOf(Math.max(...behind));
  const fromTheBack = (_: unknown, step: number): number => (farthest + step) % circle.length;
  const shown = circle
    .map(fromTheBack)
    .filter((index) => (behind[index] as number) < 0.12 || view.facing(axis) > 0.96);
  const line = shown.map((index) => view.camera.toScreen(circle[index] as Vector3));
  if (shown.length === circle.length) line.push(line[0] as (typeof line)[number]);
  const middle = line.length / 2;
  const grips = line.toSorted(
    (a, b) => Math.abs(line.indexOf(a) - middle) - Math.abs(line.indexOf(b) - middle),
  );
  return {
    id: `rotate.${AXIS_NAMES[axis]}`,
    axes: [axis],
    color: OVERLAY_COLORS[AXIS_NAMES[axis]],
    line,
    grips,
  };
}

function viewRingHandle({ camera, frame, size }: Projector): GizmoHandle {
  const line = circlePoints(frame.origin, camera.forward, size * 1.04).map((point) => camera.toScreen(point));
  return { id: "rotate.view", axes: [], color: OVERLAY_COLORS.text, line, grips: line };
}

function handlesOf(tool: Gizmo["tool"], view: Projector, is2d: boolean): GizmoHandle[] {
  if (tool === "rotate" && is2d) return [ringHandle(2, view)];
  if (tool === "rotate") return [viewRingHandle(view), ...AXIS_INDEXES.map((axis) => ringHandle(axis, view))];
  const centre = centreHandle(
    tool === "move" ? "move.view" : "scale.uniform",
    view,
    tool === "move" ? 4.5 : 6,
  );
  return [...planeHandles(tool, view), ...axisHandles(tool, view), centre];
}

/** In painting order: where handles overlap, the later one is on top and takes the press. */
export function layOutGizmo({ prefix, tool, frame }: Gizmo, { camera, scene }: SceneTab): GizmoHandle[] {
  if (!camera.toScreen(frame.origin).inFront) return [];
  const handles = handlesOf(tool, new Projector(camera, frame), scene.is2d);
  return prefix === "" ? handles : handles.map((handle) => ({ ...handle, id: prefix + handle.id }));
}

/** A shaft is never quite at zero, so that a tip which it runs across can still be grabbed. */
function distanceTo({ line, polygon }: GizmoHandle, point: Point): number {
  return Math.min(
    line ? Math.max(distanceToLine(point, line) - 1.5, 0.1) : Infinity,
    polygon ? distanceToPolygon(point, polygon) : Infinity,
  );
}

export function handleAt(handles: readonly GizmoHandle[], point: Point): GizmoHandle | undefined {
  let nearest: GizmoHandle | undefined;
  let least = GRAB_PIXELS;
  for (const handle of handles) {
    const distance = distanceTo(handle, point);
    if (distance > least) continue;
    least = distance;
    nearest = handle;
  }
  return nearest;
}

/** A point at which a press takes this handle and no other, with room to spare if there is any. */
export function gripOf(
  handle: GizmoHandle,
  handles: readonly GizmoHandle[],
  isFree: (point: Point) => boolean,
): Point | undefined {
  const usable = handle.grips.filter((grip) => isFree(grip) && handleAt(handles, grip) === handle);
  const isClear = (grip: Point): boolean =>
    handles.every((other) => other === handle || distanceTo(other, grip) > GRAB_PIXELS);
  return usable.find(isClear) ?? usable[0];
}
