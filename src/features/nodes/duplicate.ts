import { type NodeRecord, nodeTable, type Transaction } from "../../document/index.ts";
import {
  inTreeOrder,
  orderKeysAt,
  placeAfter,
  refuseInner,
  type Scene,
  type SceneNode,
  SiblingNames,
  topmost,
} from "../../scene/index.ts";
import { subtreeRecords, withNewIds, withoutTakenFlags } from "./copies.ts";

/** Copies nodes with all below them. The copies follow the last of the originals under each parent. */
export function duplicateNodes(
  transaction: Transaction,
  scene: Scene,
  nodes: readonly SceneNode[],
): SceneNode[] {
  const roots = inTreeOrder(topmost(nodes));
  refuseInner(scene, roots, "duplicate");
  const originals = subtreeRecords(roots);
  const copies = new Map(
    withoutTakenFlags(scene, withNewIds(originals)).map((copy, index) => [originals[index]?.id, copy]),
  );
  const copyOf = (node: SceneNode): NodeRecord => copies.get(node.id) as NodeRecord;

  const families = new Map<SceneNode, SceneNode[]>();
  for (const root of roots) {
    const parent = root.parent as SceneNode;
    if (!families.get(parent)?.push(root)) families.set(parent, [root]);
  }
  for (const [parent, family] of families) {
    const names = new SiblingNames(parent);
    const keys = orderKeysAt(transaction, placeAfter(family.at(-1) as SceneNode), family.length);
    family.forEach((root, index) => {
      copies.set(root.id, { ...copyOf(root), name: names.claim(root.label), order: keys[index] });
    });
  }
  for (const copy of copies.values()) transaction.put(nodeTable, copy);
  transaction.flush();
  return roots.map((root) => scene.requireNode(copyOf(root).id));
}
