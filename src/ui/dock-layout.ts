import type { AddPanelPositionOptions, DockviewApi } from "dockview-react";
import type { Panel } from "./extension-points.ts";

/** In the order of docking: each area spans the whole side of those before it. */
const AREAS = ["centre", "left", "bottom", "right"] as const;
const DIRECTIONS = { centre: "above", left: "left", bottom: "below", right: "right" } as const;
const MINIMUM_WIDTHS = { centre: 240, left: 180, bottom: 240, right: 280 };

function positionFor(api: DockviewApi, panel: Panel, all: readonly Panel[]): AddPanelPositionOptions {
  const neighbour = all.find((other) => other.area === panel.area && api.getPanel(other.id));
  return neighbour
    ? { referencePanel: neighbour.id, direction: "within" }
    : { direction: DIRECTIONS[panel.area] };
}

function giveDefaultSizes(api: DockviewApi, all: readonly Panel[]): void {
  const groupIn = (area: Panel["area"]) =>
    api.getPanel(all.find((panel) => panel.area === area)?.id ?? "")?.group.api;
  groupIn("right")?.setSize({ width: 322 });
  groupIn("left")?.setSize({ width: 266 });
  groupIn("bottom")?.setSize({ height: Math.min(261, Math.round(api.height * 0.3)) });
}

/** Makes the dock hold exactly these panels, leaving those that it already has where they are. */
export function dockPanels(api: DockviewApi, all: readonly Panel[]): void {
  for (const docked of api.panels) if (!all.some(({ id }) => id === docked.id)) api.removePanel(docked);
  const wasEmpty = api.panels.length === 0;
  const missing = AREAS.flatMap((area) =>
    all.filter((panel) => panel.area === area && !api.getPanel(panel.id)),
  );
  for (const panel of missing) {
    const position = positionFor(api, panel, all);
    const { group } = api.addPanel({
      id: panel.id,
      title: panel.title,
      component: "panel",
      position,
      inactive: position.direction === "within",
      minimumWidth: MINIMUM_WIDTHS[panel.area],
      minimumHeight: 120,
    });
    // Nothing may be stacked over the scene.
    if (panel.area === "centre") group.locked = true;
  }
  if (wasEmpty) giveDefaultSizes(api, all);
}
