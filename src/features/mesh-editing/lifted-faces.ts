// Extrude and inset make the same faces: the selection comes away from the mesh, and walls join it to where it was.
import type { Vector3 } from "three";
import type { PolyMesh } from "../meshes/schema.ts";
import { faceAt, facesAtVertex, fansAt, type Side, withoutRepeats } from "./adjacency.ts";
import type { Mover } from "./clearance.ts";
import { verticesOf } from "./element-selection.ts";
import type { MeshDraft } from "./mesh-draft.ts";

/** Gives the moving corner of a face at a vertex. */
export type Corners = (face: number, vertex: number) => Mover;

/** Faces that share an edge share their corners. Those that touch only at a vertex each have their own. */
export function movingCorners(
  mesh: PolyMesh,
  faces: readonly number[],
  offsetOf: (vertex: number, fan: readonly number[]) => Vector3,
): Corners {
  const chosen = new Set(faces);
  const movers = new Map<number, Mover>();
  const keyOf = (face: number, vertex: number): number => face * mesh.vertices.length + vertex;
  for (const vertex of verticesOf(mesh, { kind: "face", items: faces })) {
    const here = facesAtVertex(mesh, vertex).filter((face) => chosen.has(face));
    for (const fan of fansAt(mesh, vertex, here)) {
      const mover = { vertex, offset: offsetOf(vertex, fan) };
      for (const face of fan) movers.set(keyOf(face, vertex), mover);
    }
  }
  return (face, vertex) => movers.get(keyOf(face, vertex)) as Mover;
}

/** Gives the new vertex where a mover is at a distance, and makes it the first time. */
export function placer(draft: MeshDraft, distance: number): (mover: Mover) => number {
  const placed = new Map<Mover, number>();
  return (mover) => {
    if (!placed.has(mover))
      placed.set(mover, draft.addVertex(draft.point(mover.vertex).addScaledVector(mover.offset, distance)));
    return placed.get(mover) as number;
  };
}

export interface Lift {
  readonly faces: readonly number[];
  readonly outline: readonly Side[];
  readonly corners: Corners;
  readonly distance: number;
  /** The face whose surface the wall on a side takes. */
  readonly wallLike: (side: Side) => number;
}

export function liftFaces(draft: MeshDraft, { faces, outline, corners, distance, wallLike }: Lift): void {
  const move = placer(draft, distance);
  // A corner that has nowhere to go stays joined, and the walls beside it come to a point.
  const place = (mover: Mover): number => (mover.offset.lengthSq() === 0 ? mover.vertex : move(mover));
  for (const face of faces)
    draft.setCorners(
      face,
      faceAt(draft.source, face).corners.map((vertex) => place(corners(face, vertex))),
    );
  for (const side of outline) {
    const { face, from, to } = side;
    const wall = withoutRepeats([from, to, place(corners(face, to)), place(corners(face, from))]);
    if (wall.length >= 3) draft.addFace(wall, wallLike(side));
  }
}
