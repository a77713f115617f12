// Inset and bevel move corners along straight lines as their distance grows. A face turns inside out at the first
// distance where a side shrinks to nothing or a corner runs into a side, which is the root of a quadratic.
import { Vector2, type Vector3 } from "three";
import { UserError } from "../../plugin/index.ts";
import { type PolyMesh, vertexAt } from "../meshes/schema.ts";
import { around } from "./adjacency.ts";
import { distanceToSegment, flattener } from "./flat-geometry.ts";
import { normalOf } from "./offsets.ts";
import { SAME_PLACE } from "./refusals.ts";

/** Stopping short leaves every face some area. */
const SHORT_OF_COLLISION = 0.99;
/** Corners that start at one vertex touch at first, and that is no collision. */
const AT_START = 1e-6;

/** A point that starts at a vertex and moves by an offset for each metre of distance. */
export interface Mover {
  readonly vertex: number;
  readonly offset: Vector3;
}

interface FlatMover {
  readonly start: Vector2;
  readonly offset: Vector2;
}

const [side, sideChange, arm, armChange] = [new Vector2(), new Vector2(), new Vector2(), new Vector2()];

function placeOf({ start, offset }: FlatMover, distance: number): Vector2 {
  return start.clone().addScaledVector(offset, distance);
}

/** In the form that stays exact as the square term vanishes. Roots that do not exist are not finite. */
function roots(square: number, linear: number, constant: number): number[] {
  const half = -(linear + (linear < 0 ? -1 : 1) * Math.sqrt(linear * linear - 4 * square * constant)) / 2;
  return [half / square, constant / half];
}

/** The distance at which a side first collapses or is run into, if that is less than the limit. */
function sideLimit(ring: readonly FlatMover[], index: number, limit: number): number {
  const [from, to] = [around(ring, index), around(ring, index + 1)];
  side.subVectors(to.start, from.start);
  sideChange.subVectors(to.offset, from.offset);
  const shrinking = -side.dot(sideChange);
  let first = shrinking > 0 ? Math.min(limit, side.lengthSq() / shrinking) : limit;
  for (const corner of ring) {
    if (corner === from || corner === to) continue;
    arm.subVectors(corner.start, from.start);
    armChange.subVectors(corner.offset, from.offset);
    const linear = side.cross(armChange) + sideChange.cross(arm);
    for (const root of roots(sideChange.cross(armChange), linear, side.cross(arm))) {
      if (!(root > AT_START && root < first)) continue;
      if (distanceToSegment(placeOf(from, root), placeOf(to, root), placeOf(corner, root)) < AT_START)
        first = root;
    }
  }
  return first;
}

/** The wanted distance, or as much of it as keeps the right way out each face, given with its moving corners. */
export function clearDistance(
  mesh: PolyMesh,
  rings: ReadonlyMap<number, readonly Mover[]>,
  wanted: number,
): number {
  let limit = Number.POSITIVE_INFINITY;
  for (const [face, movers] of rings) {
    const flatten = flattener(normalOf(mesh, face));
    const ring = movers.map(({ vertex, offset }) => ({
      start: flatten(vertexAt(mesh, vertex)),
      offset: flatten(offset),
    }));
    for (const index of ring.keys()) limit = sideLimit(ring, index, limit);
  }
  if (limit < SAME_PLACE) throw new UserError("There is no room, because a face here is too narrow");
  return wanted < limit - SAME_PLACE ? wanted : Math.min(wanted, limit * SHORT_OF_COLLISION);
}
