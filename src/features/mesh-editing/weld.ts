import type { Vector3 } from "three";
import { UserError } from "../../plugin/index.ts";
import { centreOf, isClosed, type PolyMesh, vertexAt } from "../meshes/schema.ts";
import { around, faceAt, flood, reversed, simpleRings, upTo } from "./adjacency.ts";
import { facesUsing, verticesOf } from "./element-selection.ts";
import { type Edited, ELEMENT_KINDS, type Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { refuse, requireBetween, SAME_PLACE, whyNotSelected } from "./refusals.ts";

const NEARBY_CELLS = upTo(27).map(
  (at) => [(at % 3) - 1, (Math.floor(at / 3) % 3) - 1, Math.floor(at / 9) - 1] as const,
);

export function whyNotWeld(mesh: PolyMesh, elements: Elements): string | undefined {
  const request = "Select at least two vertices";
  return (
    whyNotSelected(mesh, elements, ELEMENT_KINDS, request) ??
    (elements.kind === "vertex" && elements.items.length < 2 ? request : undefined)
  );
}

/** Groups in which each vertex is within the distance of some other. */
function clustersOf(mesh: PolyMesh, vertices: readonly number[], distance: number): number[][] {
  const size = Math.max(distance, SAME_PLACE);
  const cellOf = (vertex: number): Vector3 => vertexAt(mesh, vertex).divideScalar(size).floor();
  // Cells that share a hash only cost a few more comparisons.
  const hash = (x: number, y: number, z: number): number =>
    (Math.imul(x, 73856093) + Math.imul(y, 19349663) + Math.imul(z, 83492791)) | 0;
  const waiting = new Map<number, Set<number>>();
  for (const vertex of vertices) {
    const key = hash(...cellOf(vertex).toArray());
    waiting.set(key, (waiting.get(key) ?? new Set<number>()).add(vertex));
  }
  const takeNear = (vertex: number): number[] => {
    const [point, { x, y, z }] = [vertexAt(mesh, vertex), cellOf(vertex)];
    return NEARBY_CELLS.flatMap(([right, up, back]) => {
      const cell = waiting.get(hash(x + right, y + up, z + back));
      const isNear = (other: number): boolean => vertexAt(mesh, other).distanceTo(point) <= distance + 1e-9;
      return cell ? [...cell].filter((other) => isNear(other) && cell.delete(other)) : [];
    });
  };
  // A vertex that is in an earlier cluster finds nothing left near it.
  return vertices.map((vertex) => flood([vertex], takeNear)).filter(({ length }) => length > 1);
}

function ringName(ring: readonly number[]): string {
  const start = ring.indexOf(Math.min(...ring));
  return ring.map((_, index) => around(ring, start + index)).join();
}

/** Two faces that have come to lie back to back enclose nothing, as where two boxes are joined. */
function backToBack(rings: readonly number[][]): Set<number[]> {
  const single = new Map<string, number[]>();
  const paired = new Set<number[]>();
  for (const ring of rings) {
    const backName = ringName(reversed(ring));
    const back = single.get(backName);
    if (back && single.delete(backName)) paired.add(ring).add(back);
    else single.set(ringName(ring), ring);
  }
  return paired;
}

function mergeCorners(draft: MeshDraft, merged: ReadonlyMap<number, number>): void {
  const faces = facesUsing(draft.source, { kind: "vertex", items: [...merged.keys()] });
  const piecesOf = (face: number): number[][] =>
    simpleRings(faceAt(draft.source, face).corners.map((vertex) => merged.get(vertex) ?? vertex));
  const pieces = new Map(faces.map((face) => [face, piecesOf(face)]));
  const gone = backToBack([...pieces.values()].flat());
  for (const [face, rings] of pieces)
    draft.replaceFace(
      face,
      rings.filter((ring) => !gone.has(ring)),
    );
}

/** Merges the selected vertices that are near each other, at their mean. An infinite distance merges them all. */
export function weld(mesh: PolyMesh, elements: Elements, { distance }: { distance: number }): Edited {
  refuse(whyNotWeld(mesh, elements));
  requireBetween("distance", distance, 0, Number.POSITIVE_INFINITY);
  const vertices = verticesOf(mesh, elements);
  const draft = new MeshDraft(mesh);
  const merged = new Map<number, number>();
  for (const cluster of clustersOf(mesh, vertices, distance)) {
    const keeper = cluster[0] as number;
    draft.moveVertex(keeper, centreOf(mesh, cluster));
    for (const vertex of cluster) merged.set(vertex, keeper);
  }
  if (merged.size === 0)
    throw new UserError(`No two of the selected vertices are within ${distance} m of each other`);
  mergeCorners(draft, merged);
  const edited = draft.finishUnchecked({
    kind: "vertex",
    items: vertices.map((vertex) => merged.get(vertex) ?? vertex),
  });
  if (edited.mesh.faces.length === 0) throw new UserError("That weld would leave no faces");
  if (!isClosed(edited.mesh) && isClosed(mesh))
    throw new UserError("That weld would leave an edge with more than two faces");
  return edited;
}
