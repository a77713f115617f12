import { Vector3 } from "three";
import { edgeKey, type PolyMesh } from "../meshes/schema.ts";
import { cornerFrom, faceAcross, faceAt, outlineOf, type Side } from "./adjacency.ts";
import { clearDistance } from "./clearance.ts";
import type { Edited, Elements } from "./elements.ts";
import { liftFaces, movingCorners } from "./lifted-faces.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { areParallel, directionOf, inwardOf, mitre, normalOf } from "./offsets.ts";
import { FARTHEST, refuse, requireBetween, whyNotSelected, whyNotSound } from "./refusals.ts";

/** A fold that leaves the outline at a smaller sine than this is too nearly along it to slide on. */
const LEAST_SINE = 0.1;

export function whyNotInset(mesh: PolyMesh, elements: Elements): string | undefined {
  return (
    whyNotSelected(mesh, elements, ["face"], "Select faces") ??
    (outlineOf(mesh, elements.items).length === 0
      ? "A whole solid has no outline to inset"
      : whyNotSound(mesh, elements))
  );
}

/** Where the faces are folded, the corner slides along the fold and so stays on them. */
function inwardOffset(mesh: PolyMesh, vertex: number, fan: readonly number[]): Vector3 {
  const beyond = ({ face, from, to }: Side): number => faceAcross(mesh, face, edgeKey(from, to)) ?? -1;
  const isOutline = (side: Side): boolean => !fan.includes(beyond(side));
  const leaving = fan.map((face) => ({ face, from: vertex, to: cornerFrom(faceAt(mesh, face), vertex, 1) }));
  const arriving = fan.map((face) => ({
    face,
    from: cornerFrom(faceAt(mesh, face), vertex, -1),
    to: vertex,
  }));
  const [first, second] = [...leaving, ...arriving].filter(isOutline).map((side) => inwardOf(mesh, side));
  if (!first || !second) return new Vector3();
  const [fold, ...otherFolds] = leaving
    .filter(
      (side) => !isOutline(side) && !areParallel(normalOf(mesh, side.face), normalOf(mesh, beyond(side))),
    )
    .map(({ to }) => directionOf(mesh, vertex, to));
  if (!fold || otherFolds.length > 0) return mitre(first, second);
  const sines = [fold.dot(first), fold.dot(second)] as const;
  if (Math.min(...sines) > LEAST_SINE) return fold.multiplyScalar((1 / sines[0] + 1 / sines[1]) / 2);
  // At an inner corner the two sides pull opposite ways along the fold, and either way would leave the faces.
  return sines[0] * sines[1] < -(LEAST_SINE ** 2) ? new Vector3() : mitre(first, second);
}

/** Puts an even border inside the outline of each group of faces, no wider than there is room for. */
export function inset(mesh: PolyMesh, elements: Elements, options: { distance: number }): Edited {
  refuse(whyNotInset(mesh, elements));
  requireBetween("distance", options.distance, 0, FARTHEST);
  if (options.distance === 0) return { mesh, made: elements };
  const faces = elements.items;
  const corners = movingCorners(mesh, faces, (vertex, fan) => inwardOffset(mesh, vertex, fan));
  const rings = new Map(
    faces.map((face) => [face, faceAt(mesh, face).corners.map((vertex) => corners(face, vertex))]),
  );
  const distance = clearDistance(mesh, rings, options.distance);
  const draft = new MeshDraft(mesh);
  liftFaces(draft, {
    faces,
    outline: outlineOf(mesh, faces),
    corners,
    distance,
    wallLike: ({ face }) => face,
  });
  return draft.finish(elements);
}
