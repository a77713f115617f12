import { edgeKey, edgeOfKey, type PolyMesh } from "../meshes/schema.ts";
import { around, cornerFrom, faceAcross, faceAt, facesAtEdge, upTo, withoutRepeats } from "./adjacency.ts";

/** An edge across a strip. Every rung of one strip starts at the same rail. */
export type Rung = readonly [start: number, end: number];

export interface QuadStrip {
  readonly rungs: readonly Rung[];
  /** Each lies between the rung of its number and the next. A closed strip has as many as rungs. */
  readonly quads: readonly number[];
}

function oppositeRung(mesh: PolyMesh, quad: number, [start, end]: Rung): Rung {
  const face = faceAt(mesh, quad);
  return [cornerFrom(face, end, 2), cornerFrom(face, start, 2)];
}

/** The quads on both sides of an edge, and on through their opposite edges. It stops short of crossing itself. */
export function quadStripThrough(mesh: PolyMesh, edge: number): QuadStrip {
  const first = edgeOfKey(edge);
  const passed = new Set<number>();
  const walk = (start: number | undefined): { rungs: Rung[]; quads: number[] } => {
    const [rungs, quads]: [Rung[], number[]] = [[], []];
    let quad = start;
    while (quad !== undefined && !passed.has(quad) && faceAt(mesh, quad).corners.length === 4) {
      const rung = oppositeRung(mesh, quad, rungs.at(-1) ?? first);
      passed.add(quad);
      quads.push(quad);
      if (edgeKey(...rung) !== edge) rungs.push(rung);
      quad = faceAcross(mesh, quad, edgeKey(...rung));
    }
    return { rungs, quads };
  };
  const [ahead, behind] = [walk(facesAtEdge(mesh, edge)[0]), walk(facesAtEdge(mesh, edge)[1])];
  return {
    rungs: [...behind.rungs.reverse(), first, ...ahead.rungs],
    quads: [...behind.quads.reverse(), ...ahead.quads],
  };
}

/** The faces between two rows of as many vertices, going forward along the first. Where rows meet, a triangle. */
export function quadsBetween(near: readonly number[], far: readonly number[]): number[][] {
  return upTo(near.length - 1)
    .map((at) =>
      withoutRepeats([around(near, at), around(near, at + 1), around(far, at + 1), around(far, at)]),
    )
    .filter(({ length }) => length >= 3);
}
