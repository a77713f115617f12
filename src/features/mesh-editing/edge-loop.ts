import { edgeKey, edgeOfKey, faceNormal, type PolyMesh } from "../meshes/schema.ts";
import { faceAt, facesAtEdge, facesAtVertex, isOpenEdge, neighboursOf } from "./adjacency.ts";

/** Quads make up sides, so any other face is more of a cap. Among equals, as on a box, the level one is. */
function capRank(mesh: PolyMesh, face: number): number {
  const { length } = faceAt(mesh, face).corners;
  return (length === 4 ? 0 : length) + Math.abs(faceNormal(mesh, faceAt(mesh, face)).y) / 2;
}

/** The face to go round if only three edges meet at each end. An edge that runs from cap to cap has none. */
function capBeside(mesh: PolyMesh, edge: number): number | undefined {
  const ends = edgeOfKey(edge);
  if (ends.some((end) => neighboursOf(mesh, end).length > 3)) return undefined;
  const cap = facesAtEdge(mesh, edge).reduce((a, b) => (capRank(mesh, b) > capRank(mesh, a) ? b : a));
  const outranks = (face: number): boolean => Math.floor(capRank(mesh, face)) > capRank(mesh, cap);
  return ends.some((end) => facesAtVertex(mesh, end).some(outranks)) ? undefined : cap;
}

function nextVertex(mesh: PolyMesh, from: number, to: number, cap: number | undefined): number | undefined {
  const onward = neighboursOf(mesh, to).filter((vertex) => vertex !== from);
  const facesTo = (vertex: number): readonly number[] => facesAtEdge(mesh, edgeKey(to, vertex));
  const behind = facesTo(from);
  if (behind.length === 1) return onward.find((vertex) => isOpenEdge(mesh, edgeKey(to, vertex)));
  if (facesAtVertex(mesh, to).length <= onward.length) return undefined;
  if (onward.length === 1) return onward[0];
  if (onward.length === 3)
    return onward.find((vertex) => !facesTo(vertex).some((face) => behind.includes(face)));
  if (onward.length > 3 || cap === undefined || !behind.includes(cap)) return undefined;
  return onward.find((vertex) => facesTo(vertex).includes(cap));
}

/** Goes straight over crossings of four edges, along an open border, or round a cap. */
export function edgeLoopThrough(mesh: PolyMesh, edge: number): number[] {
  const cap = capBeside(mesh, edge);
  const loop = new Set([edge]);
  const walk = (start: number, end: number): void => {
    for (let [from, to] = [start, end]; ; ) {
      const next = nextVertex(mesh, from, to, cap);
      if (next === undefined || loop.has(edgeKey(to, next))) return;
      loop.add(edgeKey(to, next));
      [from, to] = [to, next];
    }
  };
  const [a, b] = edgeOfKey(edge);
  walk(a, b);
  walk(b, a);
  return [...loop];
}
