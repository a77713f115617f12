import { type CSSProperties, memo, type ReactNode } from "react";
import { Caret, Icon, scaled } from "../../ui/index.ts";
import type { RowView } from "./visible-rows.ts";

export const CURSOR_ROW_ID = "hierarchy-cursor";

const Eye = memo(function Eye({ hidden }: Pick<RowView, "hidden">): ReactNode {
  const toggle = hidden === "itself" ? "Show" : "Hide";
  return (
    <button
      type="button"
      className="tree-toggle tree-eye"
      tabIndex={-1}
      data-part="eye"
      data-hidden={hidden}
      aria-label={toggle}
      data-tip={toggle}
      data-tip-note={hidden === "inherited" ? "A parent is hidden, so this is too" : undefined}
    />
  );
});

const Lock = memo(function Lock({ locked }: Pick<RowView, "locked">): ReactNode {
  const toggle = locked ? "Unlock" : "Lock";
  return (
    <button
      type="button"
      className="tree-toggle tree-lock"
      tabIndex={-1}
      data-part="lock"
      data-locked={locked || undefined}
      aria-label={toggle}
      data-tip={toggle}
      data-tip-note="The scene view neither picks nor moves a locked node"
    />
  );
});

export function indentation(depth: number): CSSProperties {
  return { "--depth": depth } as CSSProperties;
}

/** Generous for most letters. Wider ones count twice. */
const LETTER_WIDTH = 9;
const WIDTH_BESIDE_LABEL = 110;

/** Each clipped element is more work for the browser in every repaint, so only a label that might not fit is one. */
export function mayOverflow({ label, depth, childCount, failure }: RowView, width: number): boolean {
  const letters = label.replace(/[^\x20-\x7e]|[MWmw@%]/g, "  ").length;
  const extras = (childCount > 0 ? 50 : 0) + (failure ? 16 : 0);
  return scaled(letters * LETTER_WIDTH + depth * 14 + extras + WIDTH_BESIDE_LABEL) > width;
}

interface TreeRowProps {
  readonly row: RowView;
  readonly clipped: boolean;
}

/** It has no handlers: the tree reads `data-part` to see what was pressed. */
export const TreeRow = memo(function TreeRow({ row, clipped }: TreeRowProps): ReactNode {
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus and names its active row
    <div
      role="treeitem"
      className="tree-row"
      id={row.hasCursor ? CURSOR_ROW_ID : undefined}
      aria-label={row.label}
      aria-description={row.childCount > 0 ? `${row.childCount} inside` : undefined}
      aria-level={row.depth + 1}
      aria-posinset={row.position + 1}
      aria-setsize={row.siblings}
      aria-selected={row.selected}
      aria-expanded={row.unfolded}
      data-node={row.id}
      data-origin={row.origin}
      data-faint={row.hidden !== undefined || row.context || undefined}
    >
      <span className="tree-indent" style={indentation(row.depth)} />
      <span className="tree-fold" data-part={row.unfolded === undefined ? undefined : "fold"}>
        {row.unfolded !== undefined && <Caret towards={row.unfolded ? "down" : "right"} />}
      </span>
      <Icon name={row.icon} tint={row.tint} size={15} />
      <span
        className={clipped ? "tree-label ellipsis" : "tree-label"}
        data-tip={clipped ? row.label : undefined}
      >
        {row.label}
      </span>
      {row.failure && (
        <span role="img" aria-label={row.failure} data-tip={row.failure}>
          <Icon name="warning" tint="amber" size={14} />
        </span>
      )}
      {row.childCount > 0 && !row.unfolded && <span className="tree-count" data-aside={row.childCount} />}
      <Eye hidden={row.hidden} />
      <Lock locked={row.locked} />
    </div>
  );
});
