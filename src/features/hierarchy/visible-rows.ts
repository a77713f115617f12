import { jsonEqual } from "../../document/index.ts";
import { lookOfNode, type NodeLook, rowHeight } from "../../ui/index.ts";
import type { Outline } from "./outline.ts";
import type { Row } from "./row-index.ts";

/** All that one row shows, as plain data, so that an edit which changes none of it renders nothing. */
export interface RowView extends NodeLook, Omit<Row, "node"> {
  readonly id: string;
  readonly label: string;
  readonly childCount: number;
  /** Undefined if there is nothing to unfold. */
  readonly unfolded: boolean | undefined;
  readonly selected: boolean;
  readonly hasCursor: boolean;
  readonly hidden: "itself" | "inherited" | undefined;
  readonly locked: boolean;
  readonly origin: "instance" | "inner" | undefined;
  readonly failure: string | undefined;
  /** Listed only because it leads to a match of the search. */
  readonly context: boolean;
}

export interface VisibleRows {
  readonly first: number;
  readonly count: number;
  readonly scrollTop: number;
  readonly rows: readonly RowView[];
}

function viewOf(outline: Outline, { node, depth, position, siblings }: Row): RowView {
  const { scene, selection } = outline.tab;
  const state = scene.instanceState(node);
  const { icon, tint } = lookOfNode(scene, node);
  return {
    id: node.id,
    label: node.label,
    icon,
    tint,
    depth,
    position,
    siblings,
    childCount: node.children.length,
    unfolded: outline.childrenOf(node).length > 0 ? outline.isUnfolded(node) : undefined,
    selected: selection.has(node),
    hasCursor: outline.cursor === node,
    hidden: node.record.hidden ? "itself" : node.hidden ? "inherited" : undefined,
    locked: node.record.locked === true,
    origin: state ? "instance" : node.isInner ? "inner" : undefined,
    failure: state?.status === "failed" ? state.message : undefined,
    context: outline.search?.matched(node) === false,
  };
}

/** The rows in view. Whatever looks as it did in `earlier` is the same object as there. */
export function visibleRows(outline: Outline, earlier: VisibleRows | undefined): VisibleRows {
  const { rows: index, pageSize, scrollTop } = outline;
  const { count } = index;
  // One row more at each end covers those that are partly in view.
  const length = Math.min(pageSize + 2, count);
  const first = Math.max(Math.min(Math.floor(scrollTop / rowHeight()), count - length), 0);
  const rows = Array.from({ length }, (_, offset) => {
    const view = viewOf(outline, index.at(first + offset) as Row);
    const old = earlier?.rows[offset];
    return old && jsonEqual(old, view) ? old : view;
  });
  const next = { first, count, scrollTop, rows };
  return earlier && jsonEqual(earlier, next) ? earlier : next;
}
