import { UserError } from "../../plugin/index.ts";
import { type Face, type PolyMesh, sidesOf } from "../meshes/schema.ts";
import { validElements, verticesOf } from "./element-selection.ts";
import type { ElementKind, Elements } from "./elements.ts";

/** In metres. Points nearer than this are at the same place. */
export const SAME_PLACE = 1e-4;
/** In metres. A mesh cannot store a vertex much farther out. */
export const FARTHEST = 1e6;

export function refuse(reason: string | undefined): void {
  if (reason !== undefined) throw new UserError(reason);
}

/** Gives the request unless something of one of these kinds is selected. */
export function whyNotSelected(
  mesh: PolyMesh,
  elements: Elements,
  kinds: readonly ElementKind[],
  request: string,
): string | undefined {
  if (elements.items.length === 0 || !kinds.includes(elements.kind)) return request;
  return validElements(mesh, elements) === elements
    ? undefined
    : "The mesh lacks some of the selected elements";
}

const knownTangles = new WeakMap<readonly Face[], ReadonlySet<number>>();

/** Kept for each list of faces, since every button asks whenever the selection changes. */
function tangledVertices(mesh: PolyMesh): ReadonlySet<number> {
  const known = knownTangles.get(mesh.faces);
  if (known) return known;
  const sides = new Set<number>();
  const tangled = new Set<number>();
  for (const face of mesh.faces)
    for (const [from, to] of sidesOf(face)) {
      const side = from * mesh.vertices.length + to;
      if (sides.has(side)) tangled.add(from).add(to);
      sides.add(side);
    }
  knownTangles.set(mesh.faces, tangled);
  return tangled;
}

/** For operations that must walk round the selection's vertices. */
export function whyNotSound(mesh: PolyMesh, elements: Elements): string | undefined {
  const tangled = tangledVertices(mesh);
  return tangled.size > 0 && verticesOf(mesh, elements).some((vertex) => tangled.has(vertex))
    ? "A face here is flipped against its neighbour, or an edge has more than two faces"
    : undefined;
}

export function requireBetween(name: string, value: number, least: number, most: number): void {
  if (!(value >= least && value <= most))
    throw new UserError(`The ${name} must be from ${least} to ${most}, not ${value}`);
}

export function requireCount(name: string, value: number, most: number): void {
  if (!Number.isInteger(value) || value < 1 || value > most)
    throw new UserError(`The number of ${name} must be a whole number from 1 to ${most}, not ${value}`);
}
