import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useCallback, useLayoutEffect, useRef, useState } from "react";
import { folderOf } from "../../project/index.ts";
import { useSize } from "../../ui/index.ts";
import type { AssetBrowser, AssetItem } from "./asset-browser.ts";
import { ACTIVE_CARD_ID, AssetCard } from "./asset-card.tsx";

/** A card with the gap after it. */
const CELL = { width: 96, height: 94 };
const PADDING = 6;

interface AssetGridProps {
  readonly browser: AssetBrowser;
  readonly items: readonly AssetItem[];
  /** The list goes back to its top when this changes. */
  readonly place: string;
  /** Shown if there are no items. */
  readonly children: ReactNode;
}

export function AssetGrid({ browser, items, place, children }: AssetGridProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState<string>();
  const columns = Math.max(Math.floor((useSize(list).width - PADDING) / CELL.width), 1);
  const rows = useVirtualizer({
    count: Math.ceil(items.length / columns),
    getScrollElement: () => list.current,
    estimateSize: () => CELL.height,
    paddingStart: PADDING,
    overscan: 1,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs because the place changed
  useLayoutEffect(() => void list.current?.scrollTo({ top: 0 }), [place]);
  const open = useCallback((item: AssetItem) => browser.open(item), [browser]);

  const index = items.findIndex(({ path }) => path === active);
  const moveBy = (step: number): void => {
    const next = index < 0 ? 0 : Math.min(Math.max(index + step, 0), items.length - 1);
    setActive(items[next]?.path);
    rows.scrollToIndex(Math.floor(next / columns));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    const item = items[index];
    if (step !== undefined) moveBy(step);
    else if (event.key === "Enter" && item) open(item);
    else if (event.key === "Backspace") browser.show(folderOf(browser.current.value));
    // Delete here would seem to be about the card, and must not take the selected nodes.
    else if (event.key !== "Delete") return;
    event.preventDefault();
  };

  return (
    <div
      ref={list}
      className="asset-grid"
      role="listbox"
      aria-label="Files"
      tabIndex={0}
      aria-activedescendant={index < 0 ? undefined : ACTIVE_CARD_ID}
      data-key-context="assets"
      onKeyDown={onKeyDown}
    >
      {items.length === 0 && children}
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map((row) => (
          <div
            key={row.key}
            className="asset-row"
            style={{ top: row.start, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {items.slice(row.index * columns, (row.index + 1) * columns).map((item) => (
              <AssetCard
                key={item.path}
                item={item}
                active={item.path === active}
                onChoose={setActive}
                onOpen={open}
              />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
