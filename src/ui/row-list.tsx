import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from "react";
import { rowHeight } from "./metrics.ts";
import "./styles/lists.css";

interface RowListProps {
  readonly label: string;
  readonly count: number;
  /** The row that is marked, which is kept in view. -1 for none. */
  readonly current: number;
  /** By a click, or by the arrow, page, Home and End keys. */
  onChoose(index: number): void;
  /** Enter or a double click, on the current row. */
  onOpen?(): void;
  children(index: number): ReactNode;
}

/** A list of any length with one current row. Only the rows in view are in the page. */
export function RowList({ label, count, current, onChoose, onOpen, children }: RowListProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const height = rowHeight(2);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => list.current,
    estimateSize: () => height,
    overscan: 2,
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [rows, current]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.max(Math.floor(event.currentTarget.clientHeight / height) - 1, 1);
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count };
    const move = (moves as Record<string, number>)[event.key];
    if (move !== undefined) onChoose(Math.min(Math.max(current + move, 0), count - 1));
    else if (event.key === "Enter") onOpen?.();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div
      ref={list}
      className="row-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={current >= 0 ? `${id}-${current}` : undefined}
      tabIndex={0}
      data-first-focus
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys
          <div
            key={index}
            id={`${id}-${index}`}
            className="list-row"
            role="option"
            aria-selected={index === current}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: start, height }}
            onClick={() => onChoose(index)}
            onDoubleClick={onOpen}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
