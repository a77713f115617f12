// A solid is kept as flat faces that are only lists of directed edges between shared points. Cutting such faces can
// open no crack, however the numbers round, so they become triangles only after the last cut.
import { type Plane, Vector3 } from "three";

export type Edge = readonly [from: number, to: number];

export interface Face<Origin> {
  /** Counter-clockwise from outside. They may form several loops. */
  readonly edges: readonly Edge[];
  readonly normal: Vector3;
  /** What it is a part of. Undefined for a face that a cut has made. */
  readonly origin: Origin | undefined;
}

export interface Shell<Origin> {
  /** Cuts add to it, and shells that were cut from one another share it. */
  readonly points: Vector3[];
  readonly faces: readonly Face<Origin>[];
}

const MOST_POINTS = 2 ** 26;

export function edgeKey(from: number, to: number): number {
  return from * MOST_POINTS + to;
}

/** Keeps what is behind the plane, and closes the cut. */
export function clip<Origin>(shell: Shell<Origin>, plane: Plane): Shell<Origin> {
  const { points } = shell;
  const heightOf = (point: number): number => plane.distanceToPoint(points[point] as Vector3);
  const crossings = new Map<number, number>();
  const crossingOf = (kept: number, lost: number): number => {
    let point = crossings.get(edgeKey(kept, lost));
    if (point === undefined) {
      const along = heightOf(kept) / (heightOf(kept) - heightOf(lost));
      point = points.push((points[kept] as Vector3).clone().lerp(points[lost] as Vector3, along)) - 1;
      crossings.set(edgeKey(kept, lost), point);
    }
    return point;
  };
  const cap: Edge[] = [];
  const faces = shell.faces.flatMap((face) => {
    if (face.edges.every(([from]) => heightOf(from) <= 0)) return face;
    const [edges, exits, entries]: [Edge[], number[], number[]] = [[], [], []];
    for (const [from, to] of face.edges) {
      const [keepsFrom, keepsTo] = [heightOf(from) <= 0, heightOf(to) <= 0];
      if (!keepsFrom && !keepsTo) continue;
      const edge: Edge = [keepsFrom ? from : crossingOf(to, from), keepsTo ? to : crossingOf(from, to)];
      edges.push(edge);
      if (!keepsTo) exits.push(edge[1]);
      if (!keepsFrom) entries.push(edge[0]);
    }
    const line = face.normal.clone().cross(plane.normal);
    for (const ends of [exits, entries])
      ends.sort((one, other) => line.dot(points[one] as Vector3) - line.dot(points[other] as Vector3));
    for (const [at, exit] of exits.entries()) {
      edges.push([exit, entries[at] as number]);
      cap.push([entries[at] as number, exit]);
    }
    return edges.length > 0 ? { ...face, edges } : [];
  });
  if (cap.length > 0) faces.push({ edges: cap, normal: plane.normal.clone(), origin: undefined });
  return { points, faces };
}

export function loopsOf(edges: readonly Edge[]): number[][] {
  const ahead = new Map<number, number[]>();
  for (const [from, to] of edges) if (!ahead.get(from)?.push(to)) ahead.set(from, [to]);
  const loops: number[][] = [];
  for (const [start, ways] of ahead) {
    while (ways.length > 0) {
      const loop = [start];
      for (let at = ways.pop(); at !== undefined && at !== start; at = ahead.get(at)?.pop()) loop.push(at);
      loops.push(loop);
    }
  }
  return loops;
}

/** Each edge makes a triangle with its face's first point. Their signs take care of holes and dents. */
function eachWedge(
  { points, faces }: Shell<unknown>,
  visit: (first: Vector3, second: Vector3, third: Vector3) => void,
): void {
  for (const { edges } of faces) {
    const [start] = edges[0] as Edge;
    for (const [from, to] of edges)
      if (from !== start && to !== start)
        visit(points[start] as Vector3, points[from] as Vector3, points[to] as Vector3);
  }
}

export function measure(shell: Shell<unknown>): { volume: number; centre: Vector3 } {
  const [centre, scratch] = [new Vector3(), new Vector3()];
  let volume = 0;
  eachWedge(shell, (first, second, third) => {
    const part = scratch.crossVectors(second, third).dot(first) / 6;
    volume += part;
    centre.addScaledVector(scratch.addVectors(first, second).add(third), part / 4);
  });
  return { volume, centre: volume > 0 ? centre.divideScalar(volume) : centre };
}

/** Seen from inside, the faces fill the whole sky. */
export function contains(shell: Shell<unknown>, point: Vector3): boolean {
  const [u, v, w, scratch] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  let halfAngle = 0;
  eachWedge(shell, (first, second, third) => {
    u.subVectors(first, point).normalize();
    v.subVectors(second, point).normalize();
    w.subVectors(third, point).normalize();
    halfAngle += Math.atan2(scratch.crossVectors(v, w).dot(u), 1 + u.dot(v) + v.dot(w) + w.dot(u));
  });
  return halfAngle > Math.PI;
}
