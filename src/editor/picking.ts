import { Plane, Vector3 } from "three";
import { raycast, type SceneNode } from "../scene/index.ts";
import type { Editor } from "./editor.ts";
import type { Point } from "./input-events.ts";
import { ICON_PIXELS, visibleIcons } from "./node-icons.ts";

/** The node that a click means: an icon before geometry, an instance and not its insides, and nothing locked. */
export function pickNode(editor: Editor, point: Point): SceneNode | undefined {
  const { scene, camera } = editor.tab;
  const pickable = (node: SceneNode): boolean => !scene.isLocked(node);
  const icon = visibleIcons(editor).findLast(
    ({ node, at }) =>
      pickable(node) && Math.max(Math.abs(at.x - point.x), Math.abs(at.y - point.y)) <= ICON_PIXELS / 2,
  );
  const node = icon?.node ?? raycast(scene, camera.rayAt(point), pickable)?.node;
  return node && scene.ownerOf(node);
}

const GROUND = new Plane(new Vector3(0, 1, 0), 0);

/** Where something put under the cursor lands: on geometry, else on the ground, else in the air ahead. */
export function pickSurface(editor: Editor, point: Point, accept?: (node: SceneNode) => boolean): Vector3 {
  const { scene, camera } = editor.tab;
  const ray = camera.rayAt(point);
  const hit = raycast(scene, ray, accept);
  if (hit) return hit.point;
  const { distance } = camera.pose;
  const ground = Math.abs(ray.direction.y) > 1e-6 ? ray.intersectPlane(GROUND, new Vector3()) : null;
  // Towards the horizon the ground is so far off that whatever landed there would be lost.
  if (ground && Math.abs(camera.depthOf(ground)) < Math.max(distance * 10, 100)) return ground;
  return camera.fromScreen(point, distance);
}
