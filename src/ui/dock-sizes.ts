/**
 * Dockview takes the room for a new size from the last stack of a row, and gives freed room to it too. In an
 * editor it is the centre that should give and take, so each change is made as a pair: the centre lets go of
 * what a stack is about to take. Splits are nested, and setting an outer one moves those inside it, hence passes.
 */
import type { DockviewApi, IDockviewPanel } from "dockview-react";
import type { Placement } from "./extension-points.ts";
import { scaled } from "./metrics.ts";

/** Between stacks, in CSS pixels. */
export const DOCK_GAP = 4;
const PASSES = 3;
const LARGEST_SHARE = 0.55;

type Group = IDockviewPanel["group"];

export interface WantedSize {
  readonly group: Group;
  readonly axis: "width" | "height";
  readonly size: number;
}

export function sizeFor({ group }: IDockviewPanel, { side = "right", size }: Placement): WantedSize[] {
  if (size === undefined || side === "within") return [];
  return [{ group, axis: side === "left" || side === "right" ? "width" : "height", size: scaled(size) }];
}

/** A preset is made for a large window. In a small one it must still leave room for the centre. */
export function withinDock(api: DockviewApi, wanted: WantedSize): WantedSize {
  return { ...wanted, size: Math.min(wanted.size, api[wanted.axis] * LARGEST_SHARE) };
}

function setSize({ group, axis, size }: WantedSize): void {
  group.api.setSize({ [axis]: Math.round(size) });
  // Dockview takes the stack's share of the gaps out of what it is given.
  const share = Math.round(size) - group[axis];
  if (share > 0 && share <= DOCK_GAP) group.api.setSize({ [axis]: Math.round(size + share) });
}

export function giveSizes(wanted: readonly WantedSize[], centre?: Group): void {
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { group, axis, size } of wanted) {
      const lack = size - group[axis];
      if (group.size === 0 || Math.abs(lack) < 0.6) continue;
      if (centre && centre !== group && group.api.location.type === "grid")
        setSize({ group: centre, axis, size: Math.max(centre[axis] - lack, 0) });
      setSize({ group, axis, size });
    }
  }
}

/** A new floating window has its real size only after the browser has measured it. */
export function giveSizesOnceMeasured(wanted: readonly WantedSize[]): void {
  // Not at once, since a window that is added next changes the size too, before anything is measured.
  queueMicrotask(() => {
    const listener = wanted[0]?.group.api.onDidDimensionsChange(() => {
      listener?.dispose();
      queueMicrotask(() => giveSizes(wanted));
    });
  });
}

/** The sizes of the stacks around the centre, to give them again after a change. */
export function sizesAround(api: DockviewApi, centre: Group | undefined): WantedSize[] {
  if (!centre || api.hasMaximizedGroup()) return [];
  const middle = centre.element.getBoundingClientRect();
  return api.groups.flatMap((group): WantedSize[] => {
    if (group.api.location.type !== "grid" || group.size === 0) return [];
    const { left, right, top, bottom } = group.element.getBoundingClientRect();
    if (right <= middle.left || left >= middle.right) return [{ group, axis: "width", size: group.width }];
    return bottom <= middle.top || top >= middle.bottom
      ? [{ group, axis: "height", size: group.height }]
      : [];
  });
}
