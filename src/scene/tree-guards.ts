import {
  type ChangeSet,
  DEEPEST_NODE,
  findParentProblem,
  type NodeRecord,
  nodeTable,
  outerId,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";
import { topmost, walk } from "./traversal.ts";

/** The document checks the depth of the nodes that change parent. Only the tree knows what lies below those. */
export function refuseDeepening(scene: Scene, changes: ChangeSet): void {
  const moved: SceneNode[] = [];
  for (const { id, before, after } of changes.of(nodeTable)) {
    const node = before && after && before.parent !== after.parent ? scene.node(id) : undefined;
    if (node && node.children.length > 0) moved.push(node);
  }
  const all = moved.length > 0 && scene.document.all(nodeTable);
  if (!all || all.size <= DEEPEST_NODE) return;
  const below: NodeRecord[] = [];
  walk(topmost(moved), ({ id }) => {
    const record = all.get(id);
    if (record) below.push(record);
  });
  const found = findParentProblem(all, below);
  if (found) throw new UserError(`Node "${found.node.name || found.node.id}": ${found.problem}.`);
}

/** Refuses to remove a node while the document still has one that names it, or a node inside it, as parent. */
export function refuseOrphans(scene: Scene, changes: ChangeSet): void {
  for (const { id, after } of changes.of(nodeTable)) {
    if (after) continue;
    walk(scene.node(id)?.children ?? [], (child) => {
      if (child.isInner) return true;
      const parent = scene.document.get(nodeTable, child.id)?.parent;
      if (parent == null || outerId(parent) !== id) return false;
      throw new UserError(`Node "${id}" can't be removed while "${child.label}" is its child.`);
    });
  }
}
