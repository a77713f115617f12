// What a bevel does at one vertex. The bevelled edges divide the faces round it into sectors. Each sector draws
// back from the vertex, by one point if it can and otherwise by a chain of them, and what is left between the sectors
// and the ends of the bevels is the corner's own patch. The points move in proportion to the distance, so that the
// room for them can be worked out before any is made.
import { Vector3 } from "three";
import { edgeKey, type PolyMesh } from "../meshes/schema.ts";
import { around, cornerFrom, faceAlong, faceAt } from "./adjacency.ts";
import type { Mover } from "./clearance.ts";
import { areParallel, directionOf, inwardOf, mitre, normalOf } from "./offsets.ts";

/** An edge that carries a bevelled one on within this sine is no rail to end the bevel on. */
const STRAIGHT_SINE = 0.5;
const LEAST_SINE = 0.02;

/** An edge from the vertex, and the face anticlockwise of it. The gap at an open border stands in for a face. */
export interface Spoke {
  readonly to: number;
  readonly face: number | undefined;
}

export interface Sector {
  /** The first is bevelled, unless the vertex itself is. */
  readonly spokes: readonly Spoke[];
  /** One more than the spokes. The corner of each spoke's face becomes its point and the next. */
  readonly points: readonly Mover[];
}

export interface BevelCorner {
  readonly vertex: number;
  readonly sectors: readonly Sector[];
}

/** Anticlockwise round one fan of faces. */
export function spokesOf(mesh: PolyMesh, vertex: number, fan: readonly number[]): Spoke[] {
  const beside = (face: number, step: number): number => cornerFrom(faceAt(mesh, face), vertex, step);
  const first = fan.find((face) => faceAlong(mesh, beside(face, 1), vertex) === undefined) ?? around(fan, 0);
  const spokes: Spoke[] = [];
  for (let to = beside(first, 1); to !== spokes[0]?.to; ) {
    const face = faceAlong(mesh, vertex, to);
    spokes.push({ to, face });
    if (face === undefined) break;
    to = beside(face, -1);
  }
  return spokes;
}

/** An edge within a sector. */
interface Rail {
  readonly direction: Vector3;
  readonly isCrease: boolean;
}

/** A bevelled edge as one of its two sectors sees it. */
interface Flank {
  readonly along: Vector3;
  readonly inward: Vector3;
}

/** The rail that a flank ends on, counted from that flank, and how far along it. Backward is negative. */
interface Slide {
  readonly rail: number;
  readonly length: number;
}

/** The first crease keeps the faces beyond it flat, so it is the best rail. Failing that, the first edge will do. */
function slideOf({ along, inward }: Flank, rails: readonly Rail[]): Slide | undefined {
  for (const rail of [rails.findIndex(({ isCrease }) => isCrease), 0]) {
    const direction = rails[rail]?.direction;
    if (!direction) continue;
    const sine = direction.dot(inward);
    const isAcute = direction.dot(along) > 0 && sine > LEAST_SINE;
    if (isAcute || Math.abs(sine) > STRAIGHT_SINE) return { rail, length: 1 / sine };
  }
  return undefined;
}

/** For a sector in one plane. An edge that leads straight to the mitre keeps its direction, as do all creases. */
function flatOffsets(first: Flank, last: Flank, rails: readonly Rail[]): Vector3[] {
  const [only] = rails;
  const sine =
    only && rails.length === 1 && areParallel(first.inward, last.inward)
      ? only.direction.dot(first.inward)
      : 0;
  const offset =
    only && sine > STRAIGHT_SINE
      ? only.direction.clone().divideScalar(sine)
      : mitre(first.inward, last.inward);
  return Array(rails.length + 2).fill(offset);
}

/** One offset for each flank and each rail between them. Rails that neither flank needs stay at the vertex. */
function foldedOffsets(first: Flank, last: Flank, rails: readonly Rail[]): Vector3[] {
  let [start, end] = [slideOf(first, rails), slideOf(last, rails.toReversed())];
  const between = start && end ? rails.length - 2 - start.rail - end.rail : Number.POSITIVE_INFINITY;
  const offsetOf = (rail: number, length: number): Vector3 =>
    around(rails, rail).direction.clone().multiplyScalar(length);
  if (start && end && between < 0 && start.length * end.length > 0)
    return Array(rails.length + 2).fill(
      offsetOf(start.rail, start.length).lerp(offsetOf(-1 - end.rail, end.length), 0.5),
    );
  // Sliding backward lengthens a rail, which folds the face beyond it unless that face's other side slides too.
  if (between !== 0 && start && start.length < 0) start = undefined;
  if (between !== 0 && end && end.length < 0) end = undefined;
  const offsets: Vector3[] = [first.inward, ...Array(rails.length).fill(new Vector3()), last.inward];
  if (start) offsets.fill(offsetOf(start.rail, start.length), 0, start.rail + 2);
  if (end) offsets.fill(offsetOf(-1 - end.rail, end.length), -2 - end.rail);
  return offsets;
}

/** Far enough along the flank to be inside its face, whose other side is the rail. */
function pointedOffset({ along, inward }: Flank, { direction }: Rail): Vector3 {
  const cosine = direction.dot(along);
  const reach = (1 + cosine) / Math.max(Math.sqrt(Math.max(1 - cosine ** 2, 0)), LEAST_SINE);
  return inward.clone().addScaledVector(along, Math.max(reach, 1));
}

function sectorOffsets(mesh: PolyMesh, vertex: number, spokes: readonly Spoke[], next: Spoke): Vector3[] {
  const flank = (to: number, face: number, isLeaving: boolean): Flank => ({
    along: directionOf(mesh, vertex, to),
    inward: inwardOf(mesh, isLeaving ? { face, from: vertex, to } : { face, from: to, to: vertex }),
  });
  const isCreaseBetween = (a: Spoke, b: Spoke): boolean =>
    a.face === undefined ||
    b.face === undefined ||
    !areParallel(normalOf(mesh, a.face), normalOf(mesh, b.face));
  const [opening, closing] = [around(spokes, 0), around(spokes, -1)];
  const [first, last] = [
    flank(opening.to, opening.face as number, true),
    flank(next.to, closing.face as number, false),
  ];
  const rails = spokes.slice(1).map((spoke, index) => ({
    direction: directionOf(mesh, vertex, spoke.to),
    isCrease: isCreaseBetween(around(spokes, index), spoke),
  }));
  const isAlone = next === opening;
  if (!isAlone && !rails.some(({ isCrease }) => isCrease)) return flatOffsets(first, last, rails);
  const offsets = foldedOffsets(first, last, rails);
  if (!isAlone || isCreaseBetween(opening, closing) || new Set(offsets).size < 3) return offsets;
  // A square end on an edge between faces in one plane would have no area, so the bevel comes to a point.
  const still = Array(rails.length).fill(new Vector3());
  return [pointedOffset(first, around(rails, 0)), ...still, pointedOffset(last, around(rails, -1))];
}

const isStill = ({ offset }: Mover): boolean => offset.lengthSq() === 0;

/** Only one sector can keep the vertex. If more would, as at the tip of a cone, all their rails draw back. */
function withOneKeeper(mesh: PolyMesh, vertex: number, sectors: readonly Sector[]): readonly Sector[] {
  if (sectors.filter(({ points }) => points.some(isStill)).length < 2) return sectors;
  return sectors.map(({ spokes, points }) => {
    const length = Math.min(around(points, 0).offset.length(), around(points, -1).offset.length());
    const drawnBack = (rail: number): Mover => ({
      vertex,
      offset: directionOf(mesh, vertex, around(spokes, rail).to).multiplyScalar(length),
    });
    return { spokes, points: points.map((point, index) => (isStill(point) ? drawnBack(index) : point)) };
  });
}

/** Undefined if no edge of this fan is bevelled. */
export function edgeBevelCorner(
  mesh: PolyMesh,
  vertex: number,
  spokes: readonly Spoke[],
  edges: ReadonlySet<number>,
): BevelCorner | undefined {
  const starts = [...spokes.keys()].filter((index) => edges.has(edgeKey(vertex, around(spokes, index).to)));
  const sectors = starts.map((start, index) => {
    const end = starts[index + 1] ?? around(starts, 0) + spokes.length;
    const own = [...spokes, ...spokes].slice(start, end);
    const offsets = sectorOffsets(mesh, vertex, own, around(spokes, end));
    const movers = new Map(offsets.map((offset) => [offset, { vertex, offset }]));
    return { spokes: own, points: offsets.map((offset) => movers.get(offset) as Mover) };
  });
  return sectors.length > 0 ? { vertex, sectors: withOneKeeper(mesh, vertex, sectors) } : undefined;
}

/** Every edge draws back from the vertex by the distance. */
export function vertexBevelCorner(mesh: PolyMesh, vertex: number, spokes: readonly Spoke[]): BevelCorner {
  const points = spokes.map(({ to }) => ({ vertex, offset: directionOf(mesh, vertex, to) }));
  return { vertex, sectors: [{ spokes, points: [...points, around(points, 0)] }] };
}
