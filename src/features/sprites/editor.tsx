import { Vector3 } from "three";
import { readValues } from "../../document/index.ts";
import { menuItems, OVERLAY_COLORS, type Overlay, overlays } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type AssetReader, applyPartTransform, type SceneNode } from "../../scene/index.ts";
import { ImageAsset } from "../images/schema.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { regionProblem, Sprite, spriteSchema } from "./schema.ts";

/** Beyond this many, their rectangles are a tangle. */
const MOST_FRAMED = 200;
const CORNERS = [new Vector3(0, 0), new Vector3(1, 0), new Vector3(1, 1), new Vector3(0, 1)];
const FRAME = { color: OVERLAY_COLORS.accent, opacity: 0.45, dashed: true, closed: true };

function placeholderReason(node: SceneNode, assets: AssetReader): string | undefined {
  const values = readValues(Sprite, node.record.components?.[Sprite.name]);
  const image = values.texture && assets.stateOf(ImageAsset, values.texture);
  return image?.status === "failed" ? image.message : regionProblem(values, assets);
}

/** The outline follows what can be seen. This adds the whole rectangle, which is what a box has to enclose. */
const spriteFrames: Overlay = {
  id: "sprite-frames",
  layer: 5,
  paint({ tab: { scene, selection, camera } }, painter) {
    for (const node of selection.among(scene.withComponent(Sprite.name), MOST_FRAMED)) {
      const part = node.parts.find(({ picture }) => picture);
      if (!part || node.hidden) continue;
      const matrix = applyPartTransform(node.worldMatrix(), part);
      const corners = CORNERS.map((corner) => camera.toScreen(corner.clone().applyMatrix4(matrix)));
      if (!corners.every(({ inFront }) => inFront)) continue;
      painter.line(corners, FRAME);
      if (node !== selection.active) continue;
      const problem = placeholderReason(node, scene.assets);
      const below = {
        x: Math.min(...corners.map(({ x }) => x)),
        y: Math.max(...corners.map(({ y }) => y)) + 20,
      };
      if (problem) painter.label(below, problem, OVERLAY_COLORS.amber);
    }
  },
};

export const spriteEditor = definePlugin({
  id: "sprites/editor",
  requires: [spriteSchema.id, "nodes/commands"],
  activate(context) {
    context.add(overlays, spriteFrames);
    context.add(
      menuItems,
      createMenuItem("2 shapes", "image", { name: "Sprite", components: { Sprite: {} } }),
    );
  },
});
