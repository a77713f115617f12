import type { Vector3 } from "three";
import { edgeOfKey, type PolyMesh, vertexAt } from "../meshes/schema.ts";
import { edgesOf, faceAt, facesAtEdge, regionsOf, reversed } from "./adjacency.ts";
import { selectConnected, verticesOf } from "./element-selection.ts";
import type { Edited, Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { FARTHEST, refuse, requireBetween, SAME_PLACE, whyNotSelected } from "./refusals.ts";

export interface MirrorOptions {
  readonly axis: 0 | 1 | 2;
  /** Where the plane crosses the axis. */
  readonly at: number;
  readonly copy: boolean;
}

/** What a group of faces and its copy have in common. */
interface Seam {
  readonly vertices: ReadonlySet<number>;
  /** These lie in the plane, and would be inside the whole. */
  readonly faces: ReadonlySet<number>;
}

const NO_SEAM: Seam = { vertices: new Set(), faces: new Set() };

export function whyNotMirror(mesh: PolyMesh, elements: Elements): string | undefined {
  return whyNotSelected(mesh, elements, ["face"], "Select faces");
}

function reflect(point: Vector3, { axis, at }: MirrorOptions): Vector3 {
  return point.setComponent(axis, 2 * at - point.getComponent(axis));
}

/** There is none unless each edge in the plane would be left between one face and its copy, or go altogether. */
function seamOf(mesh: PolyMesh, region: readonly number[], { axis, at }: MirrorOptions): Seam {
  const isInPlane = (vertex: number): boolean =>
    Math.abs(vertexAt(mesh, vertex).getComponent(axis) - at) < SAME_PLACE;
  const members = new Set(region);
  const faces = new Set(region.filter((face) => faceAt(mesh, face).corners.every(isInPlane)));
  const edges = region
    .flatMap((face) => edgesOf(faceAt(mesh, face)))
    .filter((edge) => edgeOfKey(edge).every(isInPlane));
  const canJoin = (edge: number): boolean => {
    const staying = facesAtEdge(mesh, edge).filter((face) => !faces.has(face));
    return staying.length <= 1 && staying.every((face) => members.has(face));
  };
  if (faces.size === region.length || !edges.every(canJoin)) return NO_SEAM;
  return { vertices: new Set(edges.flatMap(edgeOfKey)), faces };
}

function addReflection(draft: MeshDraft, region: readonly number[], options: MirrorOptions): number[] {
  const mesh = draft.source;
  const seam = seamOf(mesh, region, options);
  const imageOf = (vertex: number): number =>
    seam.vertices.has(vertex) ? vertex : draft.addVertex(reflect(draft.point(vertex), options));
  const images = new Map(
    verticesOf(mesh, { kind: "face", items: region }).map((vertex) => [vertex, imageOf(vertex)]),
  );
  for (const face of seam.faces) draft.removeFace(face);
  return region
    .filter((face) => !seam.faces.has(face))
    .map((face) =>
      draft.addFace(
        reversed(faceAt(mesh, face).corners).map((vertex) => images.get(vertex) as number),
        face,
      ),
    );
}

/** Adds a reflection of the faces, joined to them at the plane, or turns their whole shells into their reflection. */
export function mirror(mesh: PolyMesh, elements: Elements, options: MirrorOptions): Edited {
  refuse(whyNotMirror(mesh, elements));
  refuse([0, 1, 2].includes(options.axis) ? undefined : `The axis must be 0, 1 or 2, not ${options.axis}`);
  requireBetween("mirror's position", options.at, -FARTHEST, FARTHEST);
  const draft = new MeshDraft(mesh);
  if (options.copy) {
    const items = regionsOf(mesh, elements.items).flatMap((region) => addReflection(draft, region, options));
    return draft.finishUnchecked({ kind: "face", items });
  }
  const shells = selectConnected(mesh, elements);
  for (const vertex of verticesOf(mesh, shells))
    draft.moveVertex(vertex, reflect(draft.point(vertex), options));
  for (const face of shells.items) draft.setCorners(face, reversed(faceAt(mesh, face).corners));
  return draft.finishUnchecked(shells);
}
