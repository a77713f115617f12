import { Line3, Plane, Vector3 } from "three";
import {
  distanceBetween,
  distanceToPolygon,
  type Editor,
  type PointerInput,
  pointOnPlane,
  polygonOnScreen,
} from "../../editor/index.ts";
import type { MeshView } from "./mesh-view.ts";

const CORNER_PIXELS = 10;
const SIDE_PIXELS = 8;

export interface KnifePoint {
  readonly point: Vector3;
  readonly isOnOutline: boolean;
}

function planeThrough(corners: readonly Vector3[]): Plane {
  const normal = corners.reduce(
    (sum, corner, index) => sum.add((corners.at(index - 1) as Vector3).clone().cross(corner)),
    new Vector3(),
  );
  return new Plane().setFromNormalAndCoplanarPoint(normal.normalize(), corners[0] as Vector3);
}

/** Where the pointer is on one face: at a corner, at a side's middle, on a side, or inside. It never leaves the face. */
export function knifePointAt(
  { snapping }: Editor,
  view: MeshView,
  face: number,
  pointer: PointerInput,
): KnifePoint | undefined {
  const { camera } = view;
  const corners = view.cornersOf(face);
  const plane = planeThrough(corners);
  const free = pointOnPlane(camera, pointer, corners[0] as Vector3, plane.normal);
  if (!free) return undefined;
  const away = (point: Vector3): number => distanceBetween(camera.toScreen(point), pointer);
  const nearest = (points: readonly Vector3[]): Vector3 =>
    points.reduce((best, point) => (away(point) < away(best) ? point : best));
  const sides = corners.map((corner, index) => new Line3(corners.at(index - 1), corner));
  const mark = nearest([...corners, ...sides.map((side) => side.getCenter(new Vector3()))]);
  if (away(mark) <= CORNER_PIXELS) return { point: mark, isOnOutline: true };

  const onGrid = snapping.isOn(pointer)
    ? free.clone().fromArray(free.toArray().map((length) => snapping.round("length", length)))
    : free;
  const wanted = plane.projectPoint(onGrid, new Vector3());
  const onSides = (point: Vector3): Vector3[] =>
    sides.map((side) => side.closestPointToPoint(point, true, new Vector3()));
  const candidates = onSides(free);
  const side = candidates.indexOf(nearest(candidates));
  const outline = polygonOnScreen(camera, corners);
  const isInside = (point: Vector3): boolean => distanceToPolygon(camera.toScreen(point), outline) === 0;
  if (away(candidates[side] as Vector3) <= SIDE_PIXELS || !isInside(free))
    return { point: onSides(wanted)[side] as Vector3, isOnOutline: true };
  // On a small face the grid would throw every point onto the outline.
  const isClear = isInside(wanted) && onSides(wanted).every((point) => point.distanceTo(wanted) > 1e-3);
  return { point: isClear ? wanted : free, isOnOutline: false };
}
