import { Vector3 } from "three";
import { own, readValues } from "../../document/index.ts";
import {
  circlePoints,
  OVERLAY_COLORS,
  type Overlay,
  paintWorldLine,
  type ViewCamera,
} from "../../editor/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { colliderLines } from "./collider-outline.ts";
import { settingsOf } from "./collider-settings.ts";
import { Collider, Collider2D, Joint } from "./schema.ts";

/** More outlines than this would hide the level, and slow each frame. */
const MOST_OUTLINES = 200;
const AXIS_PIXELS = 40;

function jointLines(scene: Scene, node: SceneNode, camera: ViewCamera): Vector3[][] {
  const { type, other, anchor, axis, otherAnchor } = readValues(
    Joint,
    own(node.record.components, Joint.name),
  );
  const matrix = node.worldMatrix();
  const point = new Vector3(...anchor).applyMatrix4(matrix);
  const pixel = camera.metresPerPixel(point);
  const far = other ? scene.node(other.node) : undefined;
  const lines = [circlePoints(point, camera.forward, 7 * pixel, 16)];
  if (type === "spring" || type === "rope")
    lines.push([point, new Vector3(...otherAnchor).applyMatrix4((far ?? scene.root).worldMatrix())]);
  else if (far) lines.push([point, far.worldPosition()]);
  if (type === "slider" || (type === "hinge" && !scene.is2d)) {
    const reach = new Vector3(...axis).transformDirection(matrix).multiplyScalar(AXIS_PIXELS * pixel);
    lines.push([point.clone().sub(reach), point.clone().add(reach)]);
  }
  return lines;
}

/** Outlines the selected colliders and joints and, faintly, the colliders of nodes that show nothing else. */
export const physicsOverlay: Overlay = {
  id: "physics",
  layer: 9,
  filter: "colliders",
  paint({ tab: { scene, selection, camera } }, painter) {
    const colliders = scene.withComponent((scene.is2d ? Collider2D : Collider).name);
    const outlined = new Set(selection.among(colliders, MOST_OUTLINES));
    for (const node of colliders) {
      if (outlined.size >= MOST_OUTLINES) break;
      if (node.parts.length === 0 && !node.record.instance && !node.hidden) outlined.add(node);
    }
    for (const node of outlined) {
      const color = settingsOf(node)?.trigger ? OVERLAY_COLORS.accent : OVERLAY_COLORS.green;
      const stroke = selection.has(node) ? { color, width: 1.5 } : { color, opacity: 0.45 };
      for (const line of colliderLines(node)) paintWorldLine(painter, camera, line, stroke);
    }
    for (const node of selection.among(scene.withComponent(Joint.name), MOST_OUTLINES))
      for (const line of jointLines(scene, node, camera))
        paintWorldLine(painter, camera, line, { color: OVERLAY_COLORS.amber, width: 1.5 });
  },
};
