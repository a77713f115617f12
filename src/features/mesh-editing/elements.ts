import type { PolyMesh } from "../meshes/schema.ts";

export const ELEMENT_KINDS = ["vertex", "edge", "face"] as const;
export type ElementKind = (typeof ELEMENT_KINDS)[number];

/** Some parts of one mesh, in the order in which they were chosen. */
export type Elements = {
  readonly kind: ElementKind;
  /** The numbers of vertices or faces, or the `edgeKey`s of edges. None is listed twice. */
  readonly items: readonly number[];
};

/** What an operation gives: the new mesh, and what it made there, to be selected. */
export interface Edited {
  readonly mesh: PolyMesh;
  readonly made: Elements;
}
