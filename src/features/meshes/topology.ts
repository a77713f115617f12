import type { Face, PolyMesh } from "./poly-mesh.ts";

/** Two vertices, the lower number first. */
export type Edge = readonly [number, number];

const MOST_VERTICES = 2 ** 26;

/** The same number for both directions. */
export function edgeKey(a: number, b: number): number {
  return a < b ? a * MOST_VERTICES + b : b * MOST_VERTICES + a;
}

export function edgeOfKey(key: number): Edge {
  return [Math.floor(key / MOST_VERTICES), key % MOST_VERTICES];
}

/** A face's sides, each in the direction in which the face goes round. */
export function sidesOf({ corners }: Face): [from: number, to: number][] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length] as number]);
}

/** Which faces meet where. */
export interface Topology {
  /** By `edgeKey`, for every edge. */
  readonly facesOfEdge: ReadonlyMap<number, readonly number[]>;
  /** By vertex. A vertex that no face uses has no entry. */
  readonly facesOfVertex: readonly (readonly number[] | undefined)[];
}

export function buildTopology(faces: readonly Face[]): Topology {
  const facesOfEdge = new Map<number, number[]>();
  const facesOfVertex: number[][] = [];
  faces.forEach(({ corners }, face) => {
    let from = corners[corners.length - 1] as number;
    for (const to of corners) {
      const key = edgeKey(from, to);
      if (!facesOfEdge.get(key)?.push(face)) facesOfEdge.set(key, [face]);
      if (!facesOfVertex[to]?.push(face)) facesOfVertex[to] = [face];
      from = to;
    }
  });
  return { facesOfEdge, facesOfVertex };
}

const known = new WeakMap<readonly Face[], Topology>();

/** Worked out once for each list of faces, so moving vertices costs nothing here. */
export function topologyOf({ faces }: PolyMesh): Topology {
  const topology = known.get(faces) ?? buildTopology(faces);
  known.set(faces, topology);
  return topology;
}

/** True if every edge has exactly two faces, which go along it in opposite directions. */
export function isClosed({ faces }: PolyMesh): boolean {
  const directed = new Set<number>();
  const sides = faces.flatMap(sidesOf);
  for (const [from, to] of sides) directed.add(from * MOST_VERTICES + to);
  return (
    directed.size === sides.length && sides.every(([from, to]) => directed.has(to * MOST_VERTICES + from))
  );
}
