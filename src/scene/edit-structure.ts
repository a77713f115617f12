import { Matrix4 } from "three";
import {
  jsonEqual,
  type NodeRecord,
  nodeTable,
  orderKeysAfter,
  orderKeysBetween,
  type Transaction,
  withValueAt,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { currentRecord } from "./edit-values.ts";
import { decomposeNear, type Pose, poseOf } from "./pose.ts";
import type { Scene } from "./scene.ts";
import { type SceneNode, siblingIndex } from "./scene-node.ts";
import { ancestorsOf, inTreeOrder, topmost, walk } from "./traversal.ts";

/** Where nodes go: under `parent` (the scene's root for the top level), ahead of `before` or else last. */
export interface Place {
  readonly parent: SceneNode;
  readonly before?: SceneNode | undefined;
}

export function placeAfter(node: SceneNode): Place {
  const parent = node.parent as SceneNode;
  return { parent, before: parent.children[siblingIndex(parent.children, node) + 1] };
}

export function refuseInner(scene: Scene, nodes: readonly SceneNode[], verb: string): void {
  const inner = nodes.find((node) => node.isInner);
  if (!inner) return;
  const owner = scene.ownerOf(inner).label;
  throw new UserError(
    `Can't ${verb} "${inner.label}": it is part of the instance "${owner}". Select that instead.`,
  );
}

/** Order keys for `count` nodes at a place. If the neighbours leave no room, the later siblings move up. */
export function orderKeysAt(transaction: Transaction, { parent, before }: Place, count: number): string[] {
  const siblings = parent.children;
  const index = before ? siblingIndex(siblings, before) : siblings.length;
  const keys = orderKeysBetween(siblings[index - 1]?.record.order, before?.record.order, count);
  if (keys) return keys;
  const later = siblings.slice(index).filter((sibling) => !sibling.isInner);
  const fresh = orderKeysAfter(siblings[index - 1]?.record.order, count + later.length);
  later.forEach((sibling, offset) => {
    transaction.put(nodeTable, { ...currentRecord(transaction, sibling.id), order: fresh[count + offset] });
  });
  return fresh.slice(0, count);
}

export function withParent(record: NodeRecord, parent: SceneNode, order: string | undefined): NodeRecord {
  return withValueAt({ ...record, order }, ["parent"], parent.parent ? parent.id : undefined);
}

/** Adds a node whose id is new. Without an order key it goes last among its siblings. */
export function addNode(transaction: Transaction, scene: Scene, record: NodeRecord): SceneNode {
  if (transaction.get(nodeTable, record.id)) throw new UserError(`The id "${record.id}" is already taken.`);
  const parent = typeof record.parent === "string" ? scene.requireNode(record.parent) : scene.root;
  transaction.put(nodeTable, {
    ...record,
    order: record.order ?? orderKeysAt(transaction, { parent }, 1)[0],
  });
  transaction.flush();
  return scene.requireNode(record.id);
}

/** Removes nodes with all that is below them. */
export function deleteNodes(transaction: Transaction, scene: Scene, nodes: readonly SceneNode[]): void {
  const roots = topmost(nodes);
  refuseInner(scene, roots, "delete");
  walk(roots, (node) => transaction.remove(nodeTable, node.id));
  transaction.flush();
}

/** The record with a pose, leaving alone the keys whose values are the same. */
export function withPose(record: NodeRecord, pose: Pose): NodeRecord {
  const current = poseOf(record);
  const keys = (["position", "rotation", "scale"] as const).filter(
    (key) => !jsonEqual(pose[key], current[key]),
  );
  return { ...record, ...Object.fromEntries(keys.map((key) => [key, pose[key]])) };
}

/** Moves nodes in the tree and keeps their world transforms. Returns those whose shear could not be kept. */
export function reparentNodes(
  transaction: Transaction,
  scene: Scene,
  nodes: readonly SceneNode[],
  place: Place,
): SceneNode[] {
  const { parent } = place;
  const roots = inTreeOrder(topmost(nodes));
  refuseInner(scene, roots, "reparent");
  const line = new Set([parent, ...ancestorsOf(parent)]);
  const ancestor = roots.find((node) => line.has(node));
  if (ancestor) throw new UserError(`Can't put "${ancestor.label}" inside itself: that would make a cycle.`);
  if (alreadyAt(roots, place)) return [];

  const parentWorld = parent.worldMatrix();
  if (parentWorld.determinant() === 0 && roots.some((node) => node.parent !== parent)) {
    throw new UserError(`"${parent.label}" has a scale of zero, so nothing under it can keep its place.`);
  }
  const toLocal = new Matrix4().copy(parentWorld).invert();
  const keys = orderKeysAt(transaction, place, roots.length);
  const sheared = roots.filter((node, index) => {
    const moved = withParent(node.record, parent, keys[index]);
    const { pose, exact } =
      node.parent === parent
        ? { pose: poseOf(moved), exact: true }
        : decomposeNear(node.worldMatrix().premultiply(toLocal), poseOf(moved));
    transaction.put(nodeTable, withPose(moved, pose));
    return !exact;
  });
  transaction.flush();
  return sheared;
}

function alreadyAt(nodes: readonly SceneNode[], { parent, before }: Place): boolean {
  const [first] = nodes;
  if (!first) return true;
  if (first.parent !== parent) return false;
  const start = siblingIndex(parent.children, first);
  const end = before ? siblingIndex(parent.children, before) : parent.children.length;
  const together = nodes.every((node, offset) => parent.children[start + offset] === node);
  return together && end >= start && end <= start + nodes.length;
}
