import type { PolyMesh } from "../meshes/schema.ts";
import { faceAt, reversed } from "./adjacency.ts";
import type { Edited, Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { refuse, whyNotSelected } from "./refusals.ts";

export function whyNotFlip(mesh: PolyMesh, elements: Elements): string | undefined {
  return whyNotSelected(mesh, elements, ["face"], "Select faces");
}

export function flip(mesh: PolyMesh, elements: Elements): Edited {
  refuse(whyNotFlip(mesh, elements));
  const draft = new MeshDraft(mesh);
  for (const face of elements.items) draft.setCorners(face, reversed(faceAt(mesh, face).corners));
  return draft.finishUnchecked(elements);
}
