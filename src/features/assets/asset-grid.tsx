import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Point } from "../../editor/index.ts";
import { folderOf } from "../../project/index.ts";
import { modifiersOf, PopupMenu, rowHeight, scaled, useCell, useSize } from "../../ui/index.ts";
import type { AssetBrowser, AssetItem } from "./asset-browser.ts";
import { ACTIVE_CARD_ID, AssetCard } from "./asset-card.tsx";
import { selectionAfterPress } from "./card-selection.ts";

/** A card with the gap after it. */
const CELL = { width: 96, height: 94 };
const PADDING = 6;

interface AssetGridProps {
  readonly browser: AssetBrowser;
  readonly items: readonly AssetItem[];
  readonly asList: boolean;
  /** The list goes back to its top when this changes. */
  readonly place: string;
  /** Shown if there are no items. */
  readonly children: ReactNode;
}

export function AssetGrid({ browser, items, asList, place, children }: AssetGridProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const active = useCell(browser.active);
  const [menu, setMenu] = useState<{ at: Point; path: string | undefined }>();
  const selected = useCell(browser.selected);
  const { width } = useSize(list);
  const columns = asList ? 1 : Math.max(Math.floor((width - scaled(PADDING)) / scaled(CELL.width)), 1);
  const rows = useVirtualizer({
    count: Math.ceil(items.length / columns),
    getScrollElement: () => list.current,
    estimateSize: () => (asList ? rowHeight(2) : scaled(CELL.height)),
    paddingStart: asList ? 0 : scaled(PADDING),
    overscan: 1,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs because the place changed
  useLayoutEffect(() => void list.current?.scrollTo({ top: 0 }), [place]);
  const open = useCallback((item: AssetItem) => browser.open(item), [browser]);
  const choose = useCallback(
    (path: string, event: PointerEvent): void => {
      const modifiers = modifiersOf(event);
      const { selected: chosen, active: anchor } = browser;
      // A plain press on a selected card may begin a drag of them all, so that one waits for its click.
      const waits = chosen.value.has(path) && (event.button !== 0 || !(modifiers.shift || modifiers.mod));
      if (
        waits !== (event.type === "click") ||
        (event.type === "click" && (modifiers.shift || modifiers.mod))
      )
        return;
      const paths = items.map((item) => item.path);
      chosen.set(selectionAfterPress(paths, chosen.value, anchor.value, path, modifiers));
      if (!modifiers.shift || anchor.value === undefined) anchor.set(path);
    },
    [browser, items],
  );

  const index = useMemo(() => items.findIndex(({ path }) => path === active), [items, active]);
  useEffect(() => {
    if (index >= 0 && width > 0) rows.scrollToIndex(Math.floor(index / columns));
  }, [rows, index, columns, width]);
  const moveBy = (step: number): void => {
    const next = index < 0 ? 0 : Math.min(Math.max(index + step, 0), items.length - 1);
    const path = items[next]?.path;
    browser.select(path === undefined ? [] : [path]);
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
  const onContextMenu = ({ target, currentTarget, clientX, clientY, button }: MouseEvent): void => {
    // The menu key sends this event to the list itself.
    const byKey = target === currentTarget && button !== 2;
    const card = byKey
      ? currentTarget.querySelector<HTMLElement>(`#${ACTIVE_CARD_ID}`)
      : (target as HTMLElement).closest<HTMLElement>("[data-path]");
    const box = byKey ? card?.getBoundingClientRect() : undefined;
    setMenu({ at: box ? { x: box.x, y: box.bottom } : { x: clientX, y: clientY }, path: card?.dataset.path });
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
          menu={menu.path === undefined ? "asset-folder" : "asset"}
          context={menu.path === undefined ? {} : { path: menu.path }}
          at={menu.at}
          onClose={() => setMenu(undefined)}
        />
      )}
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map((row) => (
          <div
            key={row.key}
            className={asList ? "asset-row asset-list-row" : "asset-row"}
            style={{ top: row.start, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {items.slice(row.index * columns, (row.index + 1) * columns).map((item) => (
              <AssetCard
                key={item.path}
                item={item}
                asRow={asList}
                inView={
                  row.index >= (rows.range?.startIndex ?? 0) && row.index <= (rows.range?.endIndex ?? 0)
                }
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
