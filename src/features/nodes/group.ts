import { Vector3 } from "three";
import { randomId, type Transaction } from "../../document/index.ts";
import {
  addNode,
  ancestorsOf,
  inTreeOrder,
  NearestAbove,
  orderKeysAt,
  refuseInner,
  reparentNodes,
  type Scene,
  type SceneNode,
  SiblingNames,
  tidyVector,
  topmost,
  withParent,
} from "../../scene/index.ts";

/** Puts nodes under a new one, which stands at their middle and takes the first one's place in the tree. */
export function groupNodes(
  transaction: Transaction,
  scene: Scene,
  nodes: readonly SceneNode[],
): { group: SceneNode; sheared: SceneNode[] } {
  const roots = inTreeOrder(topmost(nodes));
  refuseInner(scene, roots, "group");
  const first = roots[0] as SceneNode;
  const line = [scene.root, ...ancestorsOf(first), first];
  const depths = new Map(line.map((above, index) => [above, index]));
  const onLine = new NearestAbove((node) => depths.has(node));
  const depth = roots.reduce(
    (least, root) => Math.min(least, depths.get(onLine.from(root.parent) ?? scene.root) as number),
    line.length,
  );
  const parent = line[depth] as SceneNode;

  const middle = new Vector3();
  for (const root of roots) middle.addScaledVector(root.worldPosition(), 1 / roots.length);
  const parentWorld = parent.worldMatrix();
  const { x, y, z } =
    parentWorld.determinant() === 0 ? new Vector3() : middle.applyMatrix4(parentWorld.invert());
  const record = {
    id: randomId(),
    name: new SiblingNames(parent).claim("Group"),
    position: tidyVector(x, y, z, [0, 0, 0]),
  };
  const [order] = orderKeysAt(transaction, { parent, before: line[depth + 1] }, 1);
  const group = addNode(transaction, scene, withParent(record, parent, order));
  return { group, sheared: reparentNodes(transaction, scene, roots, { parent: group }) };
}
