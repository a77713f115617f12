import type { Vector3 } from "three";
import { edgeKey, type PolyMesh } from "../meshes/schema.ts";
import {
  cornerFrom,
  faceAcross,
  faceAt,
  isOpenEdge,
  openSide,
  outlineOf,
  regionsOf,
  reversed,
  type Side,
} from "./adjacency.ts";
import { facesUsing, verticesOf } from "./element-selection.ts";
import type { Edited, Elements } from "./elements.ts";
import { liftFaces, movingCorners, placer } from "./lifted-faces.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { evenOffset, inwardOf, normalOf } from "./offsets.ts";
import { FARTHEST, refuse, requireBetween, whyNotSelected, whyNotSound } from "./refusals.ts";

export function whyNotExtrude(mesh: PolyMesh, elements: Elements): string | undefined {
  const isInner = elements.kind === "edge" && !elements.items.every((edge) => isOpenEdge(mesh, edge));
  return (
    whyNotSelected(mesh, elements, ["face", "edge"], "Select faces or open edges") ??
    (isInner ? "Only edges on an open border can be extruded" : whyNotSound(mesh, elements))
  );
}

/** A wall that carries a neighbour on, as above a cylinder's side, looks like it. Any other looks like the cap. */
function wallLike(mesh: PolyMesh, { face, from, to }: Side): number {
  const neighbour = faceAcross(mesh, face, edgeKey(from, to)) ?? face;
  return Math.abs(normalOf(mesh, neighbour).dot(normalOf(mesh, face))) < 0.5 ? neighbour : face;
}

/** A whole open sheet leaves a back behind, and so becomes a solid. */
function addBacks(draft: MeshDraft, faces: readonly number[]): void {
  const mesh = draft.source;
  for (const region of regionsOf(mesh, faces)) {
    const outline = outlineOf(mesh, region);
    if (outline.length > 0 && outline.every(({ from, to }) => isOpenEdge(mesh, edgeKey(from, to))))
      for (const face of region) draft.addFace(reversed(faceAt(mesh, face).corners), face);
  }
}

function extrudeFaces(mesh: PolyMesh, faces: readonly number[], distance: number): Edited {
  const draft = new MeshDraft(mesh);
  const normals = new Map(faces.map((face) => [face, normalOf(mesh, face)]));
  const corners = movingCorners(mesh, faces, (_, fan) =>
    evenOffset(fan.map((face) => normals.get(face) as Vector3)),
  );
  const outline = outlineOf(mesh, faces);
  liftFaces(draft, { faces, outline, corners, distance, wallLike: (side) => wallLike(mesh, side) });
  if (distance >= 0) addBacks(draft, faces);
  return draft.finish({ kind: "face", items: faces });
}

function extrudeEdges(mesh: PolyMesh, elements: Elements, distance: number): Edited {
  const chosen = new Set(elements.items);
  const outwardsAt = (vertex: number, face: number): Vector3[] =>
    [1, -1]
      .map((step) => edgeKey(vertex, cornerFrom(faceAt(mesh, face), vertex, step)))
      .filter((edge) => chosen.has(edge))
      .map((edge) => inwardOf(mesh, openSide(mesh, edge)).negate());
  const faces = facesUsing(mesh, { kind: "vertex", items: verticesOf(mesh, elements) });
  const corners = movingCorners(mesh, faces, (vertex, fan) =>
    evenOffset(fan.flatMap((face) => outwardsAt(vertex, face))),
  );
  const draft = new MeshDraft(mesh);
  const place = placer(draft, distance);
  const items = elements.items.map((edge) => {
    const { face, from, to } = openSide(mesh, edge);
    const [start, end] = [place(corners(face, from)), place(corners(face, to))];
    draft.addFace([to, from, start, end], face);
    return edgeKey(start, end);
  });
  return draft.finish({ kind: "edge", items });
}

/** Faces move along their normals. Open edges carry their faces on in the same plane. */
export function extrude(mesh: PolyMesh, elements: Elements, { distance }: { distance: number }): Edited {
  refuse(whyNotExtrude(mesh, elements));
  requireBetween("distance", distance, -FARTHEST, FARTHEST);
  return elements.kind === "face"
    ? extrudeFaces(mesh, elements.items, distance)
    : extrudeEdges(mesh, elements, distance);
}
