// Where a knife's path runs within a face, worked out in the face's plane.
import { ShapeUtils, type Vector2, type Vector3 } from "three";
import { UserError } from "../../plugin/index.ts";
import { around, upTo } from "./adjacency.ts";
import { crossing, distanceToSegment, fractionAlong, isInside } from "./flat-geometry.ts";
import { SAME_PLACE } from "./refusals.ts";

export interface PathPoint {
  readonly flat: Vector2;
  readonly point: Vector3;
}

/** A place where the path bends or meets the face's outline. */
export interface Station extends PathPoint {
  /** Which side it is on and how far along, which is 0 at a corner. */
  readonly onOutline?: { readonly side: number; readonly fraction: number };
}

export interface KnifePath {
  /** The stretches that are inside the face. Only their ends may be on its outline. */
  readonly runs: readonly (readonly Station[])[];
  /** A loop goes anticlockwise. */
  readonly isLoop: boolean;
}

const isAt = (a: Vector2, b: Vector2): boolean => a.distanceTo(b) <= SAME_PLACE;

function crossesItself(path: readonly Vector2[], isLoop: boolean): boolean {
  const points = isLoop ? path.slice(0, -1) : path;
  return upTo(path.length - 1).some((index) => {
    const [from, to] = [around(points, index), around(points, index + 1)];
    return points.some((point, other) => {
      if (point === from || point === to) return false;
      const next = isLoop ? around(points, other + 1) : points[other + 1];
      return (
        distanceToSegment(from, to, point) <= SAME_PLACE ||
        (next && crossing(from, to, point, next) !== undefined)
      );
    });
  });
}

function stationAt(outline: readonly Vector2[], { flat, point }: PathPoint): Station {
  const corner = outline.findIndex((other) => isAt(other, flat));
  if (corner >= 0)
    return { flat: around(outline, corner).clone(), point, onOutline: { side: corner, fraction: 0 } };
  const side = outline.findIndex(
    (from, index) => distanceToSegment(from, around(outline, index + 1), flat) <= SAME_PLACE,
  );
  if (side < 0) return { flat, point };
  const [from, to] = [around(outline, side), around(outline, side + 1)];
  const fraction = fractionAlong(from, to, flat);
  return { flat: from.clone().lerp(to, fraction), point, onOutline: { side, fraction } };
}

/** Where a straight stretch meets the outline between its ends, in order. */
function meetings(outline: readonly Vector2[], from: Station, to: Station): Station[] {
  const isTouched = (corner: Vector2): boolean => distanceToSegment(from.flat, to.flat, corner) <= SAME_PLACE;
  const fractions = outline.flatMap((corner, side) => {
    if (isTouched(corner)) return [fractionAlong(from.flat, to.flat, corner)];
    const next = around(outline, side + 1);
    const endsHere =
      isTouched(next) ||
      (from.onOutline?.side === side && from.onOutline.fraction > 0) ||
      (to.onOutline?.side === side && to.onOutline.fraction > 0);
    return endsHere ? [] : (crossing(from.flat, to.flat, corner, next) ?? []);
  });
  return fractions
    .sort((a, b) => a - b)
    .map((fraction) =>
      stationAt(outline, {
        flat: from.flat.clone().lerp(to.flat, fraction),
        point: from.point.clone().lerp(to.point, fraction),
      }),
    )
    .filter(({ flat }) => !isAt(flat, from.flat) && !isAt(flat, to.flat));
}

function withoutStops<Point extends PathPoint>(path: readonly Point[]): Point[] {
  return path.filter(({ flat }, index) => index === 0 || !isAt(flat, around(path, index - 1).flat));
}

function runsInside(outline: readonly Vector2[], stations: readonly Station[]): Station[][] {
  const runs: Station[][] = [];
  stations.slice(1).forEach((to, index) => {
    const from = around(stations, index);
    const flat = from.flat.clone().lerp(to.flat, 0.5);
    const isAlongOutline = from.onOutline && to.onOutline && stationAt(outline, { ...from, flat }).onOutline;
    if (isAlongOutline || !isInside(outline, flat)) return;
    const run = runs.at(-1);
    if (run?.at(-1) === from && !from.onOutline) run.push(to);
    else runs.push([from, to]);
  });
  return runs;
}

/** Anticlockwise, from a station on the outline if there is one, and back to the very same station. */
function asLoop(stations: readonly Station[]): Station[] {
  const open = stations.slice(1);
  const ring = ShapeUtils.isClockWise(open.map(({ flat }) => flat)) ? open.reverse() : open;
  const start = Math.max(
    ring.findIndex(({ onOutline }) => onOutline),
    0,
  );
  return upTo(ring.length + 1).map((step) => around(ring, start + step));
}

export function traceKnifePath(outline: readonly Vector2[], points: readonly PathPoint[]): KnifePath {
  const bends = withoutStops(points.map((point) => stationAt(outline, point)));
  if (bends.length < 2) throw new UserError("A cut needs at least two points");
  const isLoop = bends.length > 3 && isAt(around(bends, 0).flat, around(bends, -1).flat);
  if (
    crossesItself(
      bends.map(({ flat }) => flat),
      isLoop,
    )
  )
    throw new UserError("The cut crosses itself");
  const stations = withoutStops(
    bends.flatMap((to, index) =>
      index === 0 ? [to] : [...meetings(outline, around(bends, index - 1), to), to],
    ),
  );
  const runs = runsInside(outline, isLoop ? asLoop(stations) : stations);
  if (runs.length === 0) throw new UserError("The cut does not pass through the face");
  return { runs, isLoop };
}
