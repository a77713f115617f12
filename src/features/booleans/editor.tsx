import { IconLayersIntersect, IconLayersSubtract, IconLayersUnion } from "@tabler/icons-react";
import { overlays, pointerHandlers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { icons } from "../../ui/index.ts";
import { operandHandler, operandOverlay } from "./operand-marks.ts";

export const booleanEditor = definePlugin({
  id: "booleans/editor",
  requires: ["booleans/commands"],
  activate(context) {
    context.add(overlays, operandOverlay);
    context.add(pointerHandlers, operandHandler);
    const drawings = { subtract: IconLayersSubtract, union: IconLayersUnion, intersect: IconLayersIntersect };
    for (const [name, Svg] of Object.entries(drawings)) context.add(icons, { name, Svg });
  },
});
