import type { SerializedDockview } from "dockview-react";
import type { DockItem } from "./dock-items.tsx";
import { minimumSizeOf } from "./dock-layout.ts";
import { DOCK_GAP } from "./dock-sizes.ts";
import { type GridNode, groupsIn, groupsOf, type SavedLayout, savedLayout } from "./saved-layout.ts";

const CASCADE_START = { left: 80, top: 60 };

/** A browser opens no window by itself, so a pop-out is saved where it came from, or else as floating. */
function bringPopOutsHome(dock: SerializedDockview): SerializedDockview {
  const homes = groupsIn(dock.grid.root as GridNode);
  const floatingGroups = [...(dock.floatingGroups ?? [])];
  for (const { data, grid, position, gridReferenceGroup } of dock.popoutGroups ?? []) {
    const home = homes.find(({ id }) => id === gridReferenceGroup);
    if (home && data && !grid) {
      Object.assign(home, { views: [...home.views, ...data.views], activeView: data.activeView });
    } else {
      const size = { width: position?.width ?? 480, height: position?.height ?? 360 };
      floatingGroups.push({ data, grid, position: { ...CASCADE_START, ...size } });
    }
  }
  makeRoomForReturning(dock.grid.root as GridNode);
  return { ...dock, floatingGroups };
}

/** Sizes along one axis are those of every other level of the grid. */
function shareOut(parts: readonly GridNode[], total: number): void {
  const factor = total / parts.reduce((sum, { size }) => sum + size, 0);
  let left = total;
  for (const part of parts) {
    part.size = part === parts.at(-1) ? left : Math.floor(part.size * factor);
    left -= part.size;
    for (const across of part.type === "branch" ? part.data : [])
      if (across.type === "branch")
        shareOut(
          across.data.filter(({ visible }) => visible !== false),
          part.size,
        );
  }
}

/** The neighbours of a pop-out's home have taken its room, and give it back. */
function makeRoomForReturning(node: GridNode): void {
  if (node.type === "leaf") return;
  const sizeOf = (parts: readonly GridNode[]): number => parts.reduce((sum, { size }) => sum + size, 0);
  const seen = node.data.filter(({ visible }) => visible !== false);
  const returning = node.data.filter(
    (part) => !seen.includes(part) && groupsIn(part).some(({ views }) => views.length > 0),
  );
  if (returning.length > 0 && sizeOf(seen) > sizeOf(returning))
    shareOut(seen, sizeOf(seen) - sizeOf(returning));
  node.data.forEach(makeRoomForReturning);
}

/** Dockview writes each size less its share of the gaps but reads it whole, so a layout would creep at each start. */
function addGaps(node: GridNode): void {
  if (node.type === "leaf") return;
  const seen = node.data.filter(({ visible }) => visible !== false);
  for (const child of seen)
    child.size = Math.round(child.size + (DOCK_GAP * (seen.length - 1)) / seen.length);
  node.data.forEach(addGaps);
}

export function toSavedLayout(
  dock: SerializedDockview,
  rest: Pick<SavedLayout, "shown" | "places" | "homes">,
): SavedLayout {
  for (const { grid } of [dock, ...(dock.floatingGroups ?? [])]) if (grid) addGaps(grid.root as GridNode);
  return savedLayout.parse({ ...bringPopOutsHome(dock), ...rest });
}

/** Exactly the parts that hold a panel are seen, so no file can hide one where nothing would reach it. */
function withVisibility(node: GridNode): GridNode {
  const visible = groupsIn(node).some(({ views }) => views.length > 0);
  return node.type === "leaf"
    ? { ...node, visible }
    : { ...node, visible, data: node.data.map(withVisibility) };
}

export function toDockview(layout: SavedLayout, items: readonly DockItem[]): SerializedDockview {
  const { grid, floatingGroups, activeGroup } = layout;
  const panels = groupsOf(layout)
    .flatMap(({ views }) => views)
    .map((id) => {
      const item = items.find((other) => other.id === id);
      return [id, { id, title: item?.title ?? id, contentComponent: "panel", ...minimumSizeOf(item) }];
    });
  return {
    grid: { ...grid, root: { ...withVisibility(grid.root), visible: undefined } },
    floatingGroups,
    activeGroup,
    panels: Object.fromEntries(panels),
  } as SerializedDockview;
}
