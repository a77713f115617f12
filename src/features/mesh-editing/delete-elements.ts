import { type PolyMesh, withoutLooseVertices } from "../meshes/schema.ts";
import { facesUsing } from "./element-selection.ts";
import { type Edited, ELEMENT_KINDS, type Elements } from "./elements.ts";
import { refuse, whyNotSelected } from "./refusals.ts";

export function whyNotDelete(mesh: PolyMesh, elements: Elements): string | undefined {
  return whyNotSelected(mesh, elements, ELEMENT_KINDS, "Select vertices, edges or faces");
}

/** A vertex or an edge takes its faces with it. The mesh may be left empty. */
export function deleteElements(mesh: PolyMesh, elements: Elements): Edited {
  refuse(whyNotDelete(mesh, elements));
  const gone = new Set(facesUsing(mesh, elements));
  const faces = mesh.faces.filter((_, face) => !gone.has(face));
  return {
    mesh: withoutLooseVertices({ vertices: mesh.vertices, faces }).mesh,
    made: { kind: elements.kind, items: [] },
  };
}
