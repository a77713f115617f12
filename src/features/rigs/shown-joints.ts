import {
  distanceBetween,
  type Editor,
  isOverlayShown,
  type Point,
  type ScreenPoint,
} from "../../editor/index.ts";
import { type Rig, rigOf, type Scene, type SceneNode, walk } from "../../scene/index.ts";

export const RIG_FILTER = { id: "rigs", title: "Rigs" };
export const PICK_PIXELS = 7;
/** With more selected, the sticks would bury the picture. */
const MOST_SELECTED = 8;

export interface ShownJoint {
  readonly node: SceneNode;
  readonly at: ScreenPoint;
}

/** The rigs that a node stands for: those that it is a joint or a mesh of, or those within it if it is an instance. */
function rigsOf({ rigs }: Scene, node: SceneNode): Rig[] {
  const own = rigOf(node);
  const found = [...rigs.withJoint(node), ...(own ? [own] : [])];
  if (!node.record.instance || rigs.isEmpty) return found;
  walk([node], (inner) => {
    if (inner !== node && !inner.id.startsWith(`${node.id}/`)) return false;
    found.push(...rigs.placedBy(inner));
    return true;
  });
  return found;
}

/** The joints of the selected rigs, farthest first. Painting and picking share this, so they can't disagree. */
export function shownJoints(editor: Editor): ShownJoint[] {
  const { scene, selection, camera } = editor.tab;
  if (scene.rigs.isEmpty || !isOverlayShown(editor, RIG_FILTER.id)) return [];
  const { active, nodes } = selection;
  const isJoint = active && scene.rigs.withJoint(active).length > 0;
  if (!isJoint && nodes.length > MOST_SELECTED) return [];
  const rigs = new Set(nodes.flatMap((node) => rigsOf(scene, node)));
  return [...new Set([...rigs].flatMap(({ joints }) => joints))]
    .flatMap((node) => (node && !node.hidden ? { node, at: camera.toScreen(node.worldPosition()) } : []))
    .filter(({ at }) => at.inFront)
    .sort((a, b) => b.at.depth - a.at.depth);
}

/** Of those within reach, the nearest to the camera. Of joints in one place, it is the last in the skin. */
export function jointAt(joints: readonly ShownJoint[], point: Point): ShownJoint | undefined {
  return joints.findLast(({ at }) => distanceBetween(at, point) <= PICK_PIXELS);
}
