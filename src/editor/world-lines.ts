import { Vector3 } from "three";
import type { Point } from "./input-events.ts";
import type { Painter, Stroke } from "./overlays.ts";
import type { ViewCamera } from "./view-camera.ts";
import type { NodeFrame } from "./visualisers.ts";

/** Paints a line through points of the world, leaving out what is behind the camera. */
export function paintWorldLine(
  painter: Painter,
  camera: ViewCamera,
  points: readonly Vector3[],
  stroke: Stroke,
): void {
  for (const run of lineOnScreen(camera, points)) painter.line(run, stroke);
}

/** The part of a polygon of the world that is ahead of the camera. */
export function polygonOnScreen(camera: ViewCamera, corners: readonly Vector3[]): Point[] {
  return lineOnScreen(camera, [...corners, ...corners.slice(0, 1)]).flat();
}

/** The parts of a line of the world that are ahead of the camera. */
export function lineOnScreen(camera: ViewCamera, points: readonly Vector3[]): Point[][] {
  const near = camera.near + 1e-4;
  const runs: Point[][] = [];
  let run: Point[] = [];
  const finishRun = (): void => {
    if (run.length > 1) runs.push(run);
    run = [];
  };
  points.forEach((point, index) => {
    const previous = points[index - 1] ?? point;
    const ahead = camera.depthOf(point) - near;
    const wasAhead = camera.depthOf(previous) - near;
    if (ahead * wasAhead < 0)
      run.push(camera.toScreen(previous.clone().lerp(point, wasAhead / (wasAhead - ahead))));
    if (ahead >= 0) run.push(camera.toScreen(point));
    else finishRun();
  });
  finishRun();
  return runs;
}

/** A circle's points, with the first repeated at the end. `normal` has unit length. */
export function circlePoints(centre: Vector3, normal: Vector3, radius: number, segments = 64): Vector3[] {
  const across = new Vector3(...(Math.abs(normal.y) < 0.9 ? [0, 1, 0] : [1, 0, 0])).cross(normal).normalize();
  const along = normal.clone().cross(across);
  return Array.from({ length: segments + 1 }, (_, step) => {
    const angle = (step / segments) * 2 * Math.PI;
    return centre
      .clone()
      .addScaledVector(across, Math.cos(angle) * radius)
      .addScaledVector(along, Math.sin(angle) * radius);
  });
}

/** The corners of a rectangle around a node, in its own XY plane, with the first repeated at the end. */
export function rectanglePoints({ origin, right, up }: NodeFrame, width: number, height: number): Vector3[] {
  const corner = (x: number, y: number): Vector3 =>
    origin
      .clone()
      .addScaledVector(right, (x * width) / 2)
      .addScaledVector(up, (y * height) / 2);
  return [corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1)];
}
