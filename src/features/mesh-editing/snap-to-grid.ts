import type { Matrix4 } from "three";
import { UserError } from "../../plugin/index.ts";
import type { PolyMesh } from "../meshes/schema.ts";
import { verticesOf } from "./element-selection.ts";
import { type Edited, ELEMENT_KINDS, type Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { FARTHEST, refuse, requireBetween, SAME_PLACE, whyNotSelected } from "./refusals.ts";

export function whyNotSnapToGrid(mesh: PolyMesh, elements: Elements): string | undefined {
  return whyNotSelected(mesh, elements, ELEMENT_KINDS, "Select vertices, edges or faces to snap");
}

/** Vertices that land on one grid point stay apart: welding joins them. */
export function snapToGrid(
  mesh: PolyMesh,
  elements: Elements,
  { step, toWorld }: { step: number; toWorld: Matrix4 },
): Edited {
  refuse(whyNotSnapToGrid(mesh, elements));
  requireBetween("grid step", step, SAME_PLACE, FARTHEST);
  if (!toWorld.determinant()) throw new UserError("A mesh whose scale is zero cannot snap to the grid");
  const toLocal = toWorld.clone().invert();
  const draft = new MeshDraft(mesh);
  for (const vertex of verticesOf(mesh, elements)) {
    const snapped = draft.point(vertex).applyMatrix4(toWorld).divideScalar(step).round().multiplyScalar(step);
    draft.moveVertex(vertex, snapped.applyMatrix4(toLocal));
  }
  return draft.finishUnchecked(elements);
}
