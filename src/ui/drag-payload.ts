import { Cell } from "../plugin/index.ts";

export type DragPayload =
  | { readonly kind: "asset"; readonly path: string }
  | { readonly kind: "nodes"; readonly ids: readonly string[] };

/** What is being dragged within the editor. Browsers hide a drag's own data until the drop, too late to preview. */
export const dragPayload = new Cell<DragPayload | undefined>(undefined);
