import { centreOf, edgeOfKey, type Face, type PolyMesh, sidesOf } from "../meshes/schema.ts";
import { around, faceAt, upTo } from "./adjacency.ts";
import { convexPieces, isConvex, withTrueCorners } from "./convex-pieces.ts";
import type { Edited, Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { quadsBetween } from "./quad-strip.ts";
import { refuse, requireCount, whyNotSelected } from "./refusals.ts";

const MOST_CUTS = 64;
const MOST_NEW_FACES = 250_000;

/** Evenly spaced vertices from one corner to another, with both ends. */
type Line = readonly number[];

export function whyNotSubdivide(mesh: PolyMesh, elements: Elements): string | undefined {
  return whyNotSelected(mesh, elements, ["face", "edge"], "Select faces or edges");
}

/** The vertices of a ring from one up to another, which is left out. */
function stretch(ring: readonly number[], from: number, to: number): number[] {
  const start = ring.indexOf(from);
  return upTo((ring.indexOf(to) - start + ring.length) % ring.length).map((step) =>
    around(ring, start + step),
  );
}

/** Divides a straight run of edges, using the vertices that are already in the right places. */
function divideRun(draft: MeshDraft, run: readonly number[], parts: number): Line {
  const [first, last] = [around(run, 0), around(run, -1)];
  const reach = (vertex: number): number => draft.point(vertex).distanceTo(draft.point(first));
  const fractions = run.map((vertex) => (vertex === last ? 1 : reach(vertex) / (reach(last) || 1)));
  const between = upTo(parts - 1).map((cut) => {
    const wanted = (cut + 1) / parts;
    const next = fractions.findIndex((fraction) => fraction >= wanted);
    const [before, after] = [around(fractions, next - 1), around(fractions, next)];
    return draft.vertexOnEdge(around(run, next - 1), around(run, next), (wanted - before) / (after - before));
  });
  return [first, ...between, last];
}

function trianglesBetween(longer: Line, shorter: Line): number[][] {
  return shorter.flatMap((apex, at) => {
    const upright = [around(longer, at), around(longer, at + 1), apex];
    return at === 0 ? [upright] : [[around(longer, at), apex, around(shorter, at - 1)], upright];
  });
}

/** Covers a triangle or a quad, given by its sides in order, with a grid of its own kind. */
function gridCells(draft: MeshDraft, sides: readonly Line[]): number[][] {
  const [bottom, right, left] = [around(sides, 0), around(sides, 1), around(sides, -1).toReversed()];
  const parts = bottom.length - 1;
  const isQuad = sides.length === 4;
  const inner = upTo(parts - 1).map((row) =>
    draft.addLine(around(left, row + 1), around(right, row + 1), isQuad ? parts : parts - row - 1),
  );
  const rows = [bottom, ...inner, isQuad ? around(sides, 2).toReversed() : [around(left, -1)]];
  return upTo(parts).flatMap((row) =>
    (isQuad ? quadsBetween : trianglesBetween)(around(rows, row), around(rows, row + 1)),
  );
}

/** Spokes go to the middles of the sides and make quads, or if no vertex is there, to the corners. */
function patchesRoundCentre(
  draft: MeshDraft,
  { corners }: Face,
  sides: readonly Line[],
  parts: number,
): Line[][] {
  const centre = draft.addVertex(centreOf(draft.source, corners));
  const half = parts % 2 === 0 ? parts / 2 : 0;
  const spokes = sides.map((side) => draft.addLine(centre, around(side, half), half || parts));
  return sides.map((side, index) => {
    const [out, next] = [around(spokes, index), around(spokes, index + 1).toReversed()];
    return half
      ? [out, side.slice(half), around(sides, index + 1).slice(0, half + 1), next]
      : [out, side, next];
  });
}

function patchesOfConcave(draft: MeshDraft, face: Face, sides: readonly Line[], parts: number): Line[][] {
  const lines = new Map(sides.map((side) => [`${side[0]} ${side.at(-1)}`, side]));
  const lineBetween = ([from, to]: [number, number]): Line => {
    const line = lines.get(`${from} ${to}`) ?? draft.addLine(from, to, parts);
    lines.set(`${to} ${from}`, line.toReversed());
    return line;
  };
  return convexPieces(draft.source, face).map((corners) => sidesOf({ ...face, corners }).map(lineBetween));
}

function patchesOf(draft: MeshDraft, face: Face, sides: readonly Line[], parts: number): (readonly Line[])[] {
  if (!isConvex(draft.source, face)) return patchesOfConcave(draft, face, sides, parts);
  return sides.length <= 4 ? [sides] : patchesRoundCentre(draft, face, sides, parts);
}

/** Cells along the face's outline also get the vertices there that are not on its own grid. */
function cellsOf(
  draft: MeshDraft,
  face: Face,
  outline: Face,
  sides: readonly Line[],
  parts: number,
): number[][] {
  const ring = draft.ringOf(face);
  const onOutline = new Map(sidesOf({ ...face, corners: sides.flatMap((side) => side.slice(1)) }));
  const completed = (corners: number[]): number[] =>
    sidesOf({ ...face, corners }).flatMap(([from, to]) =>
      onOutline.get(from) === to ? stretch(ring, from, to) : [from],
    );
  return patchesOf(draft, outline, sides, parts).flatMap((patch) => gridCells(draft, patch).map(completed));
}

function subdivideFaces(draft: MeshDraft, faces: readonly number[], parts: number): number[] {
  const mesh = draft.source;
  const size = faces.reduce(
    (sum, face) => sum + Math.max(faceAt(mesh, face).corners.length - 3, 1) * parts ** 2,
    0,
  );
  if (size > MOST_NEW_FACES) refuse(`That would make about ${size} faces, and the most is ${MOST_NEW_FACES}`);
  // Every side is divided before any face, since a neighbour may put vertices between a face's own.
  const divided = faces.map((index) => {
    const face = faceAt(mesh, index);
    const outline = withTrueCorners(mesh, face);
    const sides = sidesOf(outline).map(([from, to]) =>
      divideRun(draft, [...stretch(face.corners, from, to), to], parts),
    );
    return { index, face, outline, sides };
  });
  return divided.flatMap(({ index, face, outline, sides }) =>
    draft.replaceFace(index, cellsOf(draft, face, outline, sides, parts)),
  );
}

/** Faces become grids of smaller faces. Edges only get vertices. */
export function subdivide(mesh: PolyMesh, { kind, items }: Elements, { cuts }: { cuts: number }): Edited {
  refuse(whyNotSubdivide(mesh, { kind, items }));
  requireCount("cuts", cuts, MOST_CUTS);
  const draft = new MeshDraft(mesh);
  if (kind === "face") return draft.finish({ kind, items: subdivideFaces(draft, items, cuts + 1) });
  const vertices = items.flatMap((edge) => divideRun(draft, edgeOfKey(edge), cuts + 1).slice(1, -1));
  return draft.finish({ kind: "vertex", items: vertices });
}
