import { edgeKey, type PolyMesh } from "../meshes/schema.ts";
import { around, cornerFrom, faceAt, facesAtEdge, upTo } from "./adjacency.ts";
import type { Edited, Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { quadStripThrough, quadsBetween } from "./quad-strip.ts";
import { refuse, requireBetween, requireCount, whyNotSelected } from "./refusals.ts";

const MOST_CUTS = 64;
/** A full slide stops short of the strip's rail, so that no face is left without area. */
const FULL_SLIDE = 0.99;

export function whyNotLoopCut(mesh: PolyMesh, elements: Elements): string | undefined {
  const isQuad = (face: number): boolean => faceAt(mesh, face).corners.length === 4;
  return (
    whyNotSelected(mesh, elements, ["edge"], "Select an edge to cut across") ??
    (facesAtEdge(mesh, around(elements.items, -1)).some(isQuad)
      ? undefined
      : "The edge has no four-cornered face beside it")
  );
}

/** Cuts across the last selected edge and on through its strip. A positive slide is toward its higher vertex. */
export function loopCut(
  mesh: PolyMesh,
  elements: Elements,
  { cuts, slide }: { cuts: number; slide: number },
): Edited {
  refuse(whyNotLoopCut(mesh, elements));
  requireCount("cuts", cuts, MOST_CUTS);
  requireBetween("slide", slide, -1, 1);
  const shift = Math.sign(slide) * Math.min(Math.abs(slide), FULL_SLIDE);
  const draft = new MeshDraft(mesh);
  const { rungs, quads } = quadStripThrough(mesh, around(elements.items, -1));
  const lines = rungs.map(([start, end]) => [
    start,
    ...upTo(cuts).map((cut) => draft.vertexOnEdge(start, end, (cut + 1 + shift) / (cuts + 1))),
    end,
  ]);
  const items = quads.flatMap((quad, index) => {
    const [start, end] = around(rungs, index);
    const isForward = cornerFrom(faceAt(mesh, quad), start, 1) === end;
    const [near, far] = [
      around(lines, index + (isForward ? 0 : 1)),
      around(lines, index + (isForward ? 1 : 0)),
    ];
    draft.replaceFace(quad, quadsBetween(near, far));
    return upTo(cuts).map((cut) => edgeKey(around(near, cut + 1), around(far, cut + 1)));
  });
  return draft.finish({ kind: "edge", items });
}
