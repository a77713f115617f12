// Detour chooses its chain of polygons by the middles of their sides, so on open ground its line bends at corners that
// stand in no one's way. Those are cut here, by walking the surface, which also gives the ground's height along the way.
import type { NavMeshQuery } from "@recast-navigation/core";
import { Line3, Vector3, type Vector3Like } from "three";

/** In metres: between samples of the ground, and how far a path may lie from it. */
const STRIDE = 0.5;
const HEIGHT_TOLERANCE = 0.02;
/** In metres. A walk that is pushed aside by more has met a wall. */
const SIDE_TOLERANCE = 0.005;
/** In metres. A walk that ends this far above or below its goal is on another floor. */
const OTHER_FLOOR = 0.3;
/** In radians. A slighter bend is not worth the walks that would tighten it. */
const LEAST_BEND = 0.15;
/** Where a stride that changes polygon is looked at as well, since Detour would take it round a corner. */
const STRIDE_SHARES = [0.25, 0.5, 0.75];

export interface Place {
  readonly point: Vector3;
  /** Detour's reference to the polygon. */
  readonly polygon: number;
}

export interface Corner extends Place {
  readonly startsLink: boolean;
}

/** The ground under a straight line, from its start to its end. */
type Walk = readonly Place[];

export function distanceOnMap(first: Vector3Like, second: Vector3Like): number {
  return Math.hypot(first.x - second.x, first.z - second.z);
}

/** Leaves out the points that lie on the line between those around them. */
function thinned(points: readonly Vector3[]): Vector3[] {
  const line = new Line3(points[0], points.at(-1));
  const foot = new Vector3();
  const errors = points
    .slice(1, -1)
    .map((point) => line.closestPointToPoint(point, true, foot).distanceTo(point));
  const worst = errors.reduce((most, error) => Math.max(most, error), 0);
  if (!(worst > HEIGHT_TOLERANCE)) return [line.start, line.end];
  const split = errors.indexOf(worst) + 1;
  return [...thinned(points.slice(0, split + 1)), ...thinned(points.slice(split)).slice(1)];
}

/** Tries the places of a list by halves, for the last that gives a walk. Undefined if the first gives none. */
function furthest(places: readonly Place[], attempt: (place: Place) => Walk | undefined): Walk | undefined {
  let best = places[0] && attempt(places[0]);
  for (let [good, bad] = [0, places.length]; best && bad - good > 1; ) {
    const middle = (good + bad) >> 1;
    const walk = attempt(places[middle] as Place);
    if (walk) [good, best] = [middle, walk];
    else bad = middle;
  }
  return best;
}

export class GroundWalker {
  constructor(private readonly query: NavMeshQuery) {}

  /** `links` has the indices of the points at which a link begins. */
  follow(corners: readonly Corner[]): { points: Vector3[]; links: number[] } {
    const legs: { walk: Walk; isLink: boolean }[] = [];
    for (let at = 0; at < corners.length - 1; ) {
      const { walk, end } = this.legFrom(corners, at);
      const [before, leg] = [legs.at(-1), { walk, isLink: (corners[at] as Corner).startsLink }];
      if (before && !before.isLink && !leg.isLink)
        [before.walk, leg.walk] = this.tightened(before.walk, walk);
      legs.push(leg);
      at = end;
    }
    const [points, links]: [Vector3[], number[]] = [corners.slice(0, 1).map(({ point }) => point), []];
    for (const { walk, isLink } of legs) {
      if (isLink) links.push(points.length - 1);
      points.push(...thinned(walk.map(({ point }) => point)).slice(1));
    }
    return { points, links };
  }

  /** The way from one corner to the last one that can be walked to in a straight line. */
  private legFrom(corners: readonly Corner[], first: number): { walk: Walk; end: number } {
    const start = corners[first] as Corner;
    let leg: { walk: Walk; end: number } = { walk: [start, corners[first + 1] as Corner], end: first + 1 };
    for (let end = first + 1; end < corners.length && !corners[end - 1]?.startsLink; end++) {
      const walk = this.walk(start, (corners[end] as Corner).point);
      if (walk) leg = { walk, end };
      else if (end > leg.end + 1) break;
    }
    return leg;
  }

  /**
   * A bend in the open can't be left out when something stands between its neighbours. It is slid along the way out
   * and then back along the way in, which brings it up against that obstacle.
   */
  private tightened(into: Walk, out: Walk): [Walk, Walk] {
    const [start, bend, goal] = [into[0], out[0], out.at(-1)] as [Place, Place, Place];
    const wayTo = (to: Place, from: Place): Vector3 => to.point.clone().sub(from.point).setY(0);
    if (wayTo(bend, start).angleTo(wayTo(goal, bend)) < LEAST_BEND) return [into, out];
    // Most bends are at a wall, which this short cut shows at little cost.
    if (!this.walk(into.at(-2) as Place, (out[1] as Place).point)) return [into, out];
    const longer = furthest(out.slice(1, -1), ({ point }) => this.walk(start, point)) ?? into;
    const rest = furthest(longer.slice(1).reverse(), (place) => this.walk(place, goal.point));
    return rest ? [longer.slice(0, longer.indexOf(rest[0] as Place) + 1), rest] : [into, out];
  }

  /** Undefined if the line leaves the mesh. */
  private walk(start: Place, goal: Vector3): Walk | undefined {
    const steps = Math.max(1, Math.ceil(distanceOnMap(start.point, goal) / STRIDE));
    const places = [start];
    let place: Place | undefined = start;
    for (let step = 1; step <= steps; step++) {
      place = this.stride(place, start.point.clone().lerp(goal, step / steps));
      if (!place) return undefined;
      places.push(place);
    }
    const isOnItsFloor = Math.abs(place.point.y - goal.y) < OTHER_FLOOR;
    return isOnItsFloor ? places.with(-1, { point: goal, polygon: place.polygon }) : undefined;
  }

  /** Puts `wanted` on the ground. Undefined if a wall is in the way. */
  private stride(from: Place, wanted: Vector3): Place | undefined {
    const polygon = this.polygonAt(from, wanted);
    if (polygon === undefined) return undefined;
    const isOff = (share: number): boolean =>
      this.polygonAt(from, from.point.clone().lerp(wanted, share)) === undefined;
    if (polygon !== from.polygon && STRIDE_SHARES.some(isOff)) return undefined;
    const { closestPoint } = this.query.closestPointOnPoly(polygon, wanted.setY(from.point.y));
    return { point: wanted.setY(closestPoint.y), polygon };
  }

  private polygonAt({ point, polygon }: Place, wanted: Vector3): number | undefined {
    const { resultPosition, visited } = this.query.moveAlongSurface(polygon, point, wanted, {
      maxVisitedSize: 64,
    });
    return distanceOnMap(resultPosition, wanted) > SIDE_TOLERANCE ? undefined : (visited.at(-1) ?? polygon);
  }
}
