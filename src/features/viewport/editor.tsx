import { commands, overlayFilters, overlays } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type LayoutPreset, layoutPresets, panels } from "../../ui/index.ts";
import { iconOverlay, visualiserOverlay } from "./node-overlays.ts";
import { setQuality } from "./quality.ts";
import { rulerOverlay } from "./rulers.ts";
import { ScenePanel } from "./scene-panel.tsx";
import { SceneTabs } from "./scene-tabs.tsx";

export { type DropAction, dropActions } from "./drop-actions.ts";
export { QUALITY_LEVELS, qualityOf, qualitySetting } from "./quality.ts";
export { sceneSurface } from "./scene-surface.ts";

const SCENE_LAYOUT: LayoutPreset = {
  id: "scene",
  title: "Scene",
  panels: [
    { panel: "scene" },
    { panel: "game", side: "within", of: "scene" },
    { panel: "hierarchy", side: "left", size: 264 },
    { panel: "assets", side: "below", size: 220 },
    { panel: "console", side: "within", of: "assets" },
    { panel: "problems", side: "within", of: "assets" },
    { panel: "history", side: "within", of: "assets" },
    { panel: "inspector", side: "right", size: 320 },
  ],
};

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
    context.add(layoutPresets, SCENE_LAYOUT);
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
