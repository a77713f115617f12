import type { Vector3 } from "three";
import { readValues, type ValuesOf } from "../../document/index.ts";
import {
  defineVisualiser,
  frameOf,
  type Glyph,
  menuItems,
  type NodeFrame,
  nodeIcons,
  OVERLAY_COLORS,
  type Overlay,
  overlays,
  paintWorldLine,
  rectanglePoints,
  visualisers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { Camera2D, camera2dSchema } from "./schema.ts";

const { green } = OVERLAY_COLORS;

const GLYPH: Glyph = {
  color: green,
  rows: [
    "###...###",
    "#.......#",
    "#.......#",
    "...+++...",
    "...+++...",
    "#.......#",
    "#.......#",
    "###...###",
  ],
};

function outline({ size, zoom }: ValuesOf<typeof Camera2D.fields>, frame: NodeFrame): Vector3[] {
  return rectanglePoints(frame, size[0] / zoom, size[1] / zoom);
}

function outlineOfNode(node: SceneNode): Vector3[] {
  return outline(readValues(Camera2D, node.record.components?.[Camera2D.name]), frameOf(node));
}

/** What the game will show matters while anything is being placed, so a frame shows even when not selected. */
const restingFrames: Overlay = {
  id: "camera-2d-frames",
  layer: 4,
  paint({ tab: { scene, selection, camera } }, painter) {
    for (const node of scene.withComponent(Camera2D.name)) {
      if (node.hidden || selection.has(node)) continue;
      paintWorldLine(painter, camera, outlineOfNode(node), { color: green, opacity: 0.8 });
    }
  },
};

const selectedFrame = defineVisualiser(Camera2D, (values, context) =>
  context.line(outline(values, context), { color: green, width: 2 }),
);

export const camera2dEditor = definePlugin({
  id: "cameras-2d/editor",
  requires: [camera2dSchema.id, "nodes/commands"],
  activate(context) {
    context.add(overlays, restingFrames);
    context.add(visualisers, selectedFrame);
    context.add(nodeIcons, { component: Camera2D.name, glyph: GLYPH, outline: outlineOfNode });
    context.add(
      menuItems,
      createMenuItem("4 camera", "camera", { name: "Camera 2D", components: { Camera2D: {} } }),
    );
  },
});
