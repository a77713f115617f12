import { type Place, placeAfter, type SceneNode } from "../../scene/index.ts";
import { rowHeight } from "../../ui/index.ts";
import type { Outline } from "./outline.ts";

export interface DropTarget extends Place {
  readonly where: "before" | "into" | "after";
  /** The row to mark, and how far to indent the line. */
  readonly index: number;
  readonly depth: number;
}

/** Where a drop would go, `y` pixels below the top of the first row. Below the last row is the top level. */
export function dropTargetAt(outline: Outline, y: number): DropTarget {
  const rowsDown = Math.max(y, 0) / rowHeight();
  const index = Math.floor(rowsDown);
  const row = outline.rows.at(index);
  if (!row) return { where: "before", index: outline.rows.count, depth: 0, parent: outline.tab.scene.root };
  const { node, depth } = row;
  const within = rowsDown - index;
  if (within < 0.25) return { where: "before", index, depth, parent: node.parent as SceneNode, before: node };
  if (within <= 0.75) return { where: "into", index, depth, parent: node };
  // The line below an unfolded row is the one above its first child.
  if (!outline.isUnfolded(node)) return { where: "after", index, depth, ...placeAfter(node) };
  return { where: "after", index, depth: depth + 1, parent: node, before: outline.childrenOf(node)[0] };
}

/** Gives a function that says why the nodes can't go under a parent, at a cost that ignores their number. */
export function refusalsFor(nodes: readonly SceneNode[]): (parent: SceneNode) => string | undefined {
  const dragged = new Set(nodes);
  const inner = nodes.find((node) => node.isInner);
  return (parent) => {
    if (inner) return `${inner.label} is part of an instance`;
    for (let above: SceneNode | undefined = parent; above; above = above.parent) {
      if (dragged.has(above)) return `${above.label} can't go inside itself`;
    }
    return undefined;
  };
}
