import { MathUtils, type Vector2, type Vector3 } from "three";
import { UserError } from "../../plugin/index.ts";
import {
  type Edge,
  edgeKey,
  type Face,
  faceNormal,
  type PolyMesh,
  sidesOf,
  vertexAt,
} from "../meshes/schema.ts";
import { around, unique } from "./adjacency.ts";
import type { Edited, Elements } from "./elements.ts";
import { FaceCuts } from "./face-cuts.ts";
import { flattener } from "./flat-geometry.ts";
import { type Station, traceKnifePath } from "./knife-path.ts";
import { MeshDraft } from "./mesh-draft.ts";

/** Moves a point into the face's plane, or for a bent face, to between its lowest and highest corner. */
function leveller(mesh: PolyMesh, face: Face): (point: Vector3) => Vector3 {
  const normal = faceNormal(mesh, face);
  const heights = face.corners.map((corner) => vertexAt(mesh, corner).dot(normal));
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  return (point) =>
    point
      .clone()
      .addScaledVector(normal, MathUtils.clamp(point.dot(normal), lowest, highest) - point.dot(normal));
}

function vertexOf(draft: MeshDraft, { corners }: Face, { point, onOutline }: Station): number {
  if (!onOutline) return draft.addVertex(point);
  const { side, fraction } = onOutline;
  return draft.vertexOnEdge(around(corners, side), around(corners, side + 1), fraction);
}

/** A run divides the face only if it is held to the outline at two places. Gives the cuts that it took. */
function anchor(
  cuts: FaceCuts,
  run: readonly number[],
  outline: readonly number[],
  corners: readonly number[],
): Edge[] {
  const [first, last] = [around(run, 0), around(run, -1)];
  const ends = first === last ? [run.slice(1), run.slice(1)] : [[first], [last]];
  const held = run.filter((vertex) => outline.includes(vertex));
  const loose =
    first === last
      ? ends.slice(held.length > 0 ? 1 : 0)
      : ends.filter((end) => !held.includes(around(end, 0)));
  return loose.map((choices) => {
    const isFree = (vertex: number): boolean => !held.includes(vertex);
    const cut = cuts.connect(choices.filter(isFree), corners.filter(isFree));
    held.push(...cut);
    return cut;
  });
}

function cutFace(
  mesh: PolyMesh,
  index: number,
  points: readonly Vector3[],
): { draft: MeshDraft; made: Elements } {
  const face = mesh.faces[index];
  if (!face) throw new UserError(`The mesh has no face ${index}`);
  if (!points.every((point) => Number.isFinite(point.lengthSq())))
    throw new UserError("A point of the cut is not a finite position");
  const draft = new MeshDraft(mesh);
  const [flatten, level] = [flattener(faceNormal(mesh, face)), leveller(mesh, face)];
  const flatAt = (vertex: number): Vector2 => flatten(draft.point(vertex));
  const path = traceKnifePath(
    face.corners.map(flatAt),
    points.map((point) => ({ flat: flatten(point), point: level(point) })),
  );
  const vertices = new Map(
    unique(path.runs.flat()).map((station) => [station, vertexOf(draft, face, station)]),
  );
  const runs = path.runs.map((run) => run.map((station) => vertices.get(station) as number));
  const outline = draft.ringOf(face);
  const cuts = new FaceCuts(outline, flatAt);
  const drawn = runs.flatMap((run) => run.slice(1).map((to, at): Edge => [around(run, at), to]));
  for (const cut of drawn) cuts.add(...cut);
  const anchors = runs.flatMap((run) => anchor(cuts, run, outline, face.corners));
  const areas = cuts.areas();
  const pieces = draft.replaceFace(index, areas);
  if (!path.isLoop)
    return { draft, made: { kind: "edge", items: [...drawn, ...anchors].map((cut) => edgeKey(...cut)) } };
  const onward = new Map(drawn);
  const isEnclosed = (_: number, at: number): boolean =>
    sidesOf({ ...face, corners: around(areas, at) }).some(([from, to]) => onward.get(from) === to);
  return { draft, made: { kind: "face", items: pieces.filter(isEnclosed) } };
}

/** Tries the cut, as only that finds every reason. */
export function whyNotKnife(mesh: PolyMesh, face: number, points: readonly Vector3[]): string | undefined {
  try {
    knife(mesh, face, points);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/**
 * Cuts one face along a path, wherever that is inside it. An end that stops inside goes on to the nearest corner in
 * sight. A closed loop becomes a face, joined to two corners since faces have no holes.
 */
export function knife(mesh: PolyMesh, face: number, points: readonly Vector3[]): Edited {
  const { draft, made } = cutFace(mesh, face, points);
  return draft.finish(made);
}
