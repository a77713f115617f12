import type { AddPanelPositionOptions, DockviewApi, IDockviewPanel } from "dockview-react";
import type { DockItem } from "./dock-items.tsx";
import type { Panel, Placement } from "./extension-points.ts";
import { scaled } from "./metrics.ts";
import type { Box, Place } from "./saved-layout.ts";

/** In the order of docking: each area spans the whole side of those before it. */
const AREAS = ["centre", "left", "bottom", "right"] as const;
const SIDES = { centre: "above", left: "left", bottom: "below", right: "right" } as const;
const MINIMUM_WIDTHS = { centre: 240, left: 180, bottom: 240, right: 280 };
const FLOATING_SIZE = { width: 640, height: 440 };
/** Each floating window starts this far from the last, so that none hides another. */
const CASCADE = 28;
const FLOATING_FRAME = ".dv-resize-container";

type Where = { position: AddPanelPositionOptions } | { floating: { x: number; y: number } & Size };
type Size = Pick<Box, "width" | "height">;

export function inDockingOrder(items: readonly DockItem[]): DockItem[] {
  const panels = AREAS.flatMap((area) => items.filter((item) => item.area === area && !item.owner));
  return [...panels, ...items.filter((item) => item.owner)];
}

export function minimumSizeOf(item: DockItem | undefined): { minimumWidth: number; minimumHeight: number } {
  return { minimumWidth: item && !item.placement ? MINIMUM_WIDTHS[item.area] : 160, minimumHeight: 120 };
}

function add(api: DockviewApi, item: DockItem, where: Where, inactive = false): IDockviewPanel {
  const { id, title } = item;
  return api.addPanel({ id, title, component: "panel", inactive, ...minimumSizeOf(item), ...where });
}

function defaultSizeOf(api: DockviewApi, area: Panel["area"]): number | undefined {
  return {
    centre: undefined,
    left: 264,
    right: 320,
    bottom: Math.min(261, Math.round((api.height * 0.3) / scaled(1))) - 2,
  }[area];
}

/** Near the middle of the dock, and never larger than it. */
function floatingBox(api: DockviewApi, wanted: Size = FLOATING_SIZE): { x: number; y: number } & Size {
  const width = Math.min(scaled(wanted.width), api.width);
  const height = Math.min(scaled(wanted.height), api.height);
  const offset = CASCADE * (api.groups.filter((group) => group.api.location.type === "floating").length % 5);
  return { x: (api.width - width) / 2 + offset, y: (api.height - height) / 3 + offset, width, height };
}

/** Beside another panel or, if that one is not there, along a whole side. Its size is the caller's to give. */
export function addAt(api: DockviewApi, item: DockItem, { side = "right", of }: Placement): IDockviewPanel {
  if (of !== undefined && api.getPanel(of))
    return add(api, item, { position: { referencePanel: of, direction: side } }, side === "within");
  return add(api, item, { position: { direction: side === "within" ? "right" : side } });
}

/** With the others of its area if any is docked, and otherwise along that area's side. */
export function defaultPlacement(api: DockviewApi, item: DockItem, all: readonly DockItem[]): Placement {
  if (item.placement) return item.placement;
  const isDocked = ({ id }: DockItem): boolean => api.getPanel(id)?.api.location.type === "grid";
  const host = all.find((other) => other.id === item.owner?.tool.beside && isDocked(other));
  if (host) return { side: "within", of: host.id };
  // The centre has no side of its own to go to, so a file joins the scenes wherever those are.
  const scenes =
    item.owner && all.find(({ id, area, owner }) => area === "centre" && !owner && api.getPanel(id));
  const suits = (other: DockItem): boolean =>
    other.area === item.area &&
    (!scenes || other.area !== "centre" || other === scenes || (!!other.owner && !other.owner.tool.beside));
  const neighbour =
    all.find((other) => other !== item && suits(other) && !other.placement && isDocked(other)) ?? scenes;
  if (neighbour) return { side: "within", of: neighbour.id };
  return { side: SIDES[item.area], size: defaultSizeOf(api, item.area) };
}

export function addFloating(api: DockviewApi, item: DockItem, size?: Size): void {
  add(api, item, { floating: floatingBox(api, size) });
}

/** False if the place is gone. */
export function addBack(api: DockviewApi, item: DockItem, place: Place): boolean {
  if ("floating" in place) {
    const { left: x, top: y, width, height } = place.floating;
    add(api, item, { floating: { x, y, width, height } });
    return true;
  }
  const group = api.groups.find(({ id }) => id === place.group);
  if (!group) return false;
  if (!group.api.isVisible) group.api.setVisible(true);
  const position = { referenceGroup: group, index: Math.min(place.index, group.size) };
  add(api, item, { position }, !place.front && group.size > 0);
  return true;
}

/** Dockview calls a floating window a dialog, and the editor's keys are off while a dialog is open. */
export function markFloatingWindows(api: DockviewApi): void {
  for (const { element } of api.groups) {
    const frame = element.closest(FLOATING_FRAME);
    frame?.setAttribute("role", "group");
    frame?.removeAttribute("aria-modal");
  }
}

function boxOf(api: DockviewApi, { group }: IDockviewPanel): Box {
  const frame = group.element.closest<HTMLElement>(FLOATING_FRAME);
  if (frame) {
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = frame;
    return { left, top, width, height };
  }
  const { x: left, y: top, width, height } = floatingBox(api, group);
  return { left, top, width, height };
}

/**
 * Takes a panel out and says how to put it back. A docked group that this empties stays in the grid, unseen,
 * which keeps its place and its size exactly, whatever happens around it.
 */
export function park(api: DockviewApi, panel: IDockviewPanel): Place | undefined {
  const { group } = panel;
  if (group.size === 1 && group.api.location.type !== "grid") {
    const floating = boxOf(api, panel);
    // One part of a floating window that is split has no box of its own to return to.
    const parts = group.element.closest(FLOATING_FRAME)?.querySelectorAll(".dv-groupview").length ?? 1;
    api.removePanel(panel);
    return parts > 1 ? undefined : { floating };
  }
  if (api.hasMaximizedGroup() && group.size === 1) api.exitMaximizedGroup();
  const place = { group: group.id, index: group.panels.indexOf(panel), front: group.activePanel === panel };
  api.removePanel(panel, { removeEmptyGroup: false });
  if (group.size === 0) group.api.setVisible(false);
  return place;
}
