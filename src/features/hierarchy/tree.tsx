import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import type { Point } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import {
  EmptyState,
  followPress,
  modifiersOf,
  PopupMenu,
  rowHeight,
  useEditor,
  useSize,
} from "../../ui/index.ts";
import type { Outline } from "./outline.ts";
import { TreeDrops } from "./row-drag.ts";
import { chooseRow } from "./row-selection.ts";
import { pressInTree } from "./tree-keys.ts";
import { DropMarker, RenameField } from "./tree-overlays.tsx";
import { CURSOR_ROW_ID, mayOverflow, TreeRow } from "./tree-row.tsx";
import { type VisibleRows, visibleRows } from "./visible-rows.ts";

function useVisibleRows(outline: Outline): VisibleRows {
  const store = useMemo(() => {
    let rows: VisibleRows | undefined;
    let stale = true;
    return {
      subscribe(notify: () => void) {
        stale = true;
        return outline.changed.subscribe(() => {
          stale = true;
          notify();
        });
      },
      read(): VisibleRows {
        if (stale || !rows) rows = visibleRows(outline, rows);
        stale = false;
        return rows;
      },
    };
  }, [outline]);
  return useSyncExternalStore(store.subscribe, store.read);
}

/** The node, and the part of its row, that an event is on. Undefined for the rename field and for menus. */
function hitOf(outline: Outline, event: MouseEvent): { node?: SceneNode; part?: string } | undefined {
  const target = event.target as HTMLElement;
  if (!event.currentTarget.contains(target) || target.closest(".tree-rename")) return undefined;
  return {
    node: outline.tab.scene.node(target.closest<HTMLElement>("[data-node]")?.dataset.node ?? ""),
    part: target.closest<HTMLElement>("[data-part]")?.dataset.part,
  };
}

function NoRows({ searching }: { readonly searching: boolean }): ReactNode {
  return searching ? (
    <EmptyState icon="search" title="No node matches">
      Search by name, by component or by a whole id.
    </EmptyState>
  ) : (
    <EmptyState icon="scene" title="The scene is empty">
      Add a node with +, or drag one in from Assets.
    </EmptyState>
  );
}

export function Tree({ outline }: { readonly outline: Outline }): ReactNode {
  const editor = useEditor();
  const tree = useRef<HTMLDivElement>(null);
  const drops = useMemo(() => new TreeDrops(editor, outline), [editor, outline]);
  const [menu, setMenu] = useState<{ readonly at: Point; readonly node: string | undefined }>();
  const { width, height } = useSize(tree);
  const { first, count, scrollTop, rows } = useVisibleRows(outline);
  useLayoutEffect(() => outline.setView(outline.scrollTop, height), [outline, height]);
  // Writing back a position that came from the browser would stop its smooth scrolling.
  const reported = useRef(0);
  useLayoutEffect(() => {
    if (!tree.current || scrollTop === reported.current) return;
    tree.current.scrollTop = scrollTop;
    reported.current = tree.current.scrollTop;
    if (reported.current !== scrollTop) outline.setView(reported.current);
  }, [outline, scrollTop]);

  const onPointerDown = (event: PointerEvent<HTMLElement>): void => {
    const { node, part } = hitOf(outline, event) ?? {};
    const element = event.currentTarget;
    if (event.button !== 0 || !node || part) return;
    followPress(event.nativeEvent, element, {
      begin: () => drops.dragRow(element, node),
      click: (release) => chooseRow(outline, node, modifiersOf(release)),
    });
  };
  const onClick = (event: MouseEvent): void => {
    const { node, part } = hitOf(outline, event) ?? {};
    if (node && part === "fold") outline.setUnfolded(node, !outline.isUnfolded(node));
    if (node && (part === "eye" || part === "lock")) {
      const path = part === "eye" ? "hidden" : "locked";
      void editor.invoke("node.set", { ids: [node.id], path, value: !node.record[path] });
      tree.current?.focus();
    }
    if ((event.target as Element).matches(".tree-rows")) outline.select([]);
  };
  const onDoubleClick = (event: MouseEvent): void => {
    const { node, part } = hitOf(outline, event) ?? {};
    const { shift, mod } = modifiersOf(event);
    if (node && !part && !shift && !mod) outline.renaming.set(node);
  };
  const onContextMenu = (event: MouseEvent): void => {
    const hit = hitOf(outline, event);
    if (!hit) return;
    // The menu key sends this event to the tree itself.
    const byKey = event.target === event.currentTarget;
    const node = byKey && outline.cursor?.parent ? outline.cursor : hit.node;
    if (node && !outline.tab.selection.has(node)) chooseRow(outline, node, { shift: false, mod: false });
    else if (node) outline.reveal(node);
    const row = byKey
      ? event.currentTarget.ownerDocument.getElementById(CURSOR_ROW_ID)?.getBoundingClientRect()
      : undefined;
    setMenu({
      at: row ? { x: row.x + 40, y: row.bottom } : { x: event.clientX, y: event.clientY },
      node: node?.id,
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    if (pressInTree(editor, outline, event.key, modifiersOf(event))) event.preventDefault();
  };

  return (
    <div
      ref={tree}
      role="tree"
      className="tree"
      tabIndex={0}
      aria-label="Nodes"
      aria-multiselectable
      aria-activedescendant={rows.some((row) => row.hasCursor) ? CURSOR_ROW_ID : undefined}
      data-key-context="hierarchy"
      onScroll={({ currentTarget }) => {
        reported.current = currentTarget.scrollTop;
        outline.setView(reported.current);
      }}
      onPointerDown={onPointerDown}
      onClick={onClick}
      onDoubleClick={onDoubleClick}
      onContextMenu={onContextMenu}
      onKeyDown={onKeyDown}
      onDragEnter={drops.assetOver}
      onDragOver={drops.assetOver}
      onDragLeave={drops.end}
      onDrop={drops.assetDropped}
    >
      {/* A spare row at the end leaves somewhere to drop for the top level. */}
      <div className="tree-rows" style={{ height: (count + 1) * rowHeight() }}>
        <div className="tree-window">
          <div style={{ marginTop: first * rowHeight() - scrollTop }}>
            {rows.map((row, offset) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a jump refills the same elements, which is far cheaper than new ones
              <TreeRow key={offset} row={row} clipped={mayOverflow(row, width)} />
            ))}
          </div>
        </div>
        {count === 0 && <NoRows searching={outline.search !== undefined} />}
        <RenameField outline={outline} tree={tree} />
        <DropMarker drops={drops} />
      </div>
      {menu && (
        <PopupMenu
          menu={menu.node === undefined ? "create" : "node"}
          context={{ node: menu.node }}
          at={menu.at}
          onClose={() => setMenu(undefined)}
        />
      )}
    </div>
  );
}
