import { UserError } from "../../plugin/index.ts";
import type { PolyMesh } from "../meshes/schema.ts";
import { isTangled, neighboursOf } from "./adjacency.ts";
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

/** For operations that must walk round the selection's vertices. */
export function whyNotSound(mesh: PolyMesh, elements: Elements): string | undefined {
  const isAtTangle = (vertex: number): boolean =>
    neighboursOf(mesh, vertex).some((other) => isTangled(mesh, vertex, other));
  return verticesOf(mesh, elements).some(isAtTangle)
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
