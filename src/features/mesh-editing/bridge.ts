import { edgeKey, type PolyMesh } from "../meshes/schema.ts";
import {
  around,
  facesAtEdge,
  isOpenEdge,
  openSide,
  outlineOf,
  regionsOf,
  type Side,
  upTo,
} from "./adjacency.ts";
import { rungsBetween } from "./bridge-rungs.ts";
import type { Edited, Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { directionOf } from "./offsets.ts";
import { quadsBetween, type Rung } from "./quad-strip.ts";
import { refuse, requireCount, whyNotSelected, whyNotSound } from "./refusals.ts";

const MOST_SEGMENTS = 64;
const REQUEST = "Select two faces or two open edges";

/** One end of a bridge, in the direction in which the new faces go along it. */
interface End {
  readonly vertices: readonly number[];
  readonly isLoop: boolean;
  /** A face there, for its surface. */
  readonly face: number;
}

/** Strings sides together. Gives none if they branch. */
function endsAlong(sides: readonly Side[]): End[] {
  const leaving = new Map(sides.map((side) => [side.from, side]));
  const reached = new Set(sides.map(({ to }) => to));
  if (leaving.size < sides.length || reached.size < sides.length) return [];
  const heads = sides.filter(({ from }) => !reached.has(from));
  return [...heads, ...sides].flatMap((head) => {
    if (!leaving.has(head.from)) return [];
    const vertices = [head.from];
    for (let side = leaving.get(head.from); side; side = leaving.get(side.to)) {
      leaving.delete(side.from);
      vertices.push(side.to);
    }
    const isLoop = vertices.at(-1) === head.from;
    return [{ vertices: isLoop ? vertices.slice(1) : vertices, isLoop, face: head.face }];
  });
}

function endsOf(mesh: PolyMesh, { kind, items }: Elements): End[] {
  if (kind === "face") return endsAlong(outlineOf(mesh, items));
  return endsAlong(
    items.map((edge) => openSide(mesh, edge)).map(({ face, from, to }) => ({ face, from: to, to: from })),
  );
}

function whyNotEnds(mesh: PolyMesh, elements: Elements): string | undefined {
  const { kind, items } = elements;
  if (kind === "edge" && !items.every((edge) => isOpenEdge(mesh, edge)))
    return "Only edges on an open border can be bridged";
  const [near, far, ...others] = endsOf(mesh, elements);
  if (kind === "face") {
    const regions = regionsOf(mesh, items);
    if (regions.length !== 2) return "Select two faces, or groups of faces, that do not touch";
    const isPatch = (region: number[]): boolean => endsAlong(outlineOf(mesh, region)).length === 1;
    if (!regions.every(isPatch)) return "Each group of faces must have one outline and no holes";
  }
  if (!near || !far || others.length > 0) return "Select two ends that do not touch";
  return near.isLoop === far.isLoop ? undefined : "A closed loop can be bridged only to another";
}

export function whyNotBridge(mesh: PolyMesh, elements: Elements): string | undefined {
  return (
    whyNotSelected(mesh, elements, ["face", "edge"], REQUEST) ??
    (elements.items.length < 2 ? REQUEST : (whyNotSound(mesh, elements) ?? whyNotEnds(mesh, elements)))
  );
}

function whyNotRungs(mesh: PolyMesh, rungs: readonly Rung[], isLoop: boolean): string | undefined {
  const facesAlready = (rung: Rung): number => facesAtEdge(mesh, edgeKey(...rung)).length;
  const isOuter = (index: number): boolean => !isLoop && (index === 0 || index === rungs.length - 1);
  if (rungs.some((rung, index) => facesAlready(rung) > (isOuter(index) ? 1 : 0)))
    return "An edge already joins the two ends, so the bridge would lie on the mesh. Inset the faces first";
  const [first, last] = [around(rungs, 0), around(rungs, -1)];
  const isTwisted =
    !isLoop && directionOf(mesh, first[0], last[0]).dot(directionOf(mesh, first[1], last[1])) < -0.5;
  return isTwisted
    ? "The bridge would twist, as its ends face opposite ways. Flip one of them first"
    : undefined;
}

/** A rung that is an edge already, as at the side of a gap, is divided in its face too. */
function divideRung(draft: MeshDraft, [start, end]: Rung, segments: number): number[] {
  if (!isOpenEdge(draft.source, edgeKey(start, end))) return draft.addLine(start, end, segments);
  return upTo(segments + 1).map((step) => draft.vertexOnEdge(start, end, step / segments));
}

/** Joins two open borders with straight faces. Selected faces go, and their outlines are the borders. */
export function bridge(mesh: PolyMesh, elements: Elements, { segments }: { segments: number }): Edited {
  refuse(whyNotBridge(mesh, elements));
  requireCount("segments", segments, MOST_SEGMENTS);
  const [{ vertices, isLoop, face }, far] = endsOf(mesh, elements) as [End, End];
  const rungs = rungsBetween(mesh, vertices, far.vertices.toReversed(), isLoop);
  refuse(whyNotRungs(mesh, rungs, isLoop));
  const draft = new MeshDraft(mesh);
  if (elements.kind === "face") for (const cap of elements.items) draft.removeFace(cap);
  const lines = rungs.map((rung) => divideRung(draft, rung, segments));
  const items = upTo(isLoop ? lines.length : lines.length - 1)
    .flatMap((at) => quadsBetween(around(lines, at + 1), around(lines, at)))
    .map((corners) => draft.addFace(corners, face));
  return draft.finish({ kind: "face", items });
}
