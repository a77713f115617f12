import { commands, overlayFilters, overlays } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { panels, SceneTabs } from "../../ui/index.ts";
import { iconOverlay, visualiserOverlay } from "./node-overlays.ts";
import { setQuality } from "./quality.ts";
import { rulerOverlay } from "./rulers.ts";
import { ScenePanel } from "./scene-panel.tsx";

export { type DropAction, dropActions } from "./drop-actions.ts";
export { QUALITY_LEVELS, qualityOf, qualitySetting } from "./quality.ts";
export { sceneSurface } from "./scene-surface.ts";

export const viewportEditor = definePlugin({
  id: "viewport/editor",
  activate(context) {
    context.add(panels, {
      id: "scene",
      title: "Scene",
      icon: "scene",
      area: "centre",
      Body: ScenePanel,
      Tab: SceneTabs,
    });
    context.add(commands, setQuality);
    context.add(
      overlayFilters,
      { id: "grid", title: "Grid" },
      { id: "icons", title: "Icons" },
      { id: "outline", title: "Selection Outline" },
      { id: "reach", title: "Ranges and Volumes" },
    );
    context.add(overlays, visualiserOverlay, iconOverlay, rulerOverlay);
  },
});
