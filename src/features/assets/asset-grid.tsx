import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useCallback,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Point } from "../../editor/index.ts";
import { folderOf } from "../../project/index.ts";
import { modifiersOf, PopupMenu, scaled, useCell, useSize } from "../../ui/index.ts";
import type { AssetBrowser, AssetItem } from "./asset-browser.ts";
import { ACTIVE_CARD_ID, AssetCard } from "./asset-card.tsx";
import { selectionAfterPress } from "./card-selection.ts";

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
  const [menu, setMenu] = useState<{ at: Point; path: string }>();
  const selected = useCell(browser.selected);
  const columns = Math.max(Math.floor((useSize(list).width - scaled(PADDING)) / scaled(CELL.width)), 1);
  const rows = useVirtualizer({
    count: Math.ceil(items.length / columns),
    getScrollElement: () => list.current,
    estimateSize: () => scaled(CELL.height),
    paddingStart: scaled(PADDING),
    overscan: 1,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs because the place changed
  useLayoutEffect(() => void list.current?.scrollTo({ top: 0 }), [place]);
  const open = useCallback((item: AssetItem) => browser.open(item), [browser]);
  const choose = (path: string, event: PointerEvent): void => {
    const keeps = event.button !== 0 && selected.has(path);
    const modifiers = modifiersOf(event);
    const paths = items.map((item) => item.path);
    if (!keeps) browser.selected.set(selectionAfterPress(paths, selected, active, path, modifiers));
    if (!modifiers.shift || active === undefined) setActive(path);
  };

  const index = items.findIndex(({ path }) => path === active);
  const moveBy = (step: number): void => {
    const next = index < 0 ? 0 : Math.min(Math.max(index + step, 0), items.length - 1);
    const path = items[next]?.path;
    setActive(path);
    browser.selected.set(new Set(path === undefined ? [] : [path]));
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
    else return;
    event.preventDefault();
  };
  const onContextMenu = ({ target, currentTarget, clientX, clientY }: MouseEvent): void => {
    // The menu key sends this event to the list itself.
    const byKey = target === currentTarget && currentTarget.matches(":focus-visible");
    const card = byKey
      ? currentTarget.querySelector<HTMLElement>(`#${ACTIVE_CARD_ID}`)
      : (target as HTMLElement).closest<HTMLElement>("[data-path]");
    if (!card?.dataset.path || card.dataset.kind === "folder") return;
    const { x, bottom } = card.getBoundingClientRect();
    setMenu({ at: byKey ? { x, y: bottom } : { x: clientX, y: clientY }, path: card.dataset.path });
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
      aria-multiselectable
      onKeyDown={onKeyDown}
      onContextMenu={onContextMenu}
    >
      {items.length === 0 && children}
      {menu && (
        <PopupMenu
          menu="asset"
          context={{ path: menu.path }}
          at={menu.at}
          onClose={() => setMenu(undefined)}
        />
      )}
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
                selected={selected.has(item.path)}
                onChoose={choose}
                onOpen={open}
              />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
