import { overlayFilters, overlays, pointerHandlers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { jointHandler, rigOverlay } from "./rig-overlay.ts";
import { RIG_FILTER } from "./shown-joints.ts";

export const rigEditor = definePlugin({
  id: "rigs/editor",
  requires: ["gizmo/editor"],
  activate(context) {
    context.add(overlayFilters, RIG_FILTER);
    context.add(overlays, rigOverlay);
    context.add(pointerHandlers, jointHandler);
  },
});
