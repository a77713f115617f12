import { type PolyMesh, withoutLooseVertices } from "../meshes/schema.ts";
import { deleteElements } from "./delete-elements.ts";
import type { Elements } from "./elements.ts";
import { refuse, whyNotSelected } from "./refusals.ts";

export function whyNotDetach(mesh: PolyMesh, elements: Elements): string | undefined {
  return (
    whyNotSelected(mesh, elements, ["face"], "Select faces") ??
    (elements.items.length === mesh.faces.length ? "Leave at least one face unselected" : undefined)
  );
}

export function detach(mesh: PolyMesh, elements: Elements): { rest: PolyMesh; detached: PolyMesh } {
  refuse(whyNotDetach(mesh, elements));
  const chosen = new Set(elements.items);
  const faces = mesh.faces.filter((_, face) => chosen.has(face));
  return {
    rest: deleteElements(mesh, elements).mesh,
    detached: withoutLooseVertices({ vertices: mesh.vertices, faces }).mesh,
  };
}
