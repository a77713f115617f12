import { Matrix4 } from "three";
import { z } from "zod";
import {
  FORMAT_VERSION,
  type NodeRecord,
  nodeProblem,
  nodeTable,
  outerId,
  type Transaction,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  decomposeNear,
  inTreeOrder,
  orderKeysAt,
  poseOf,
  refuseInner,
  type SceneNode,
  SiblingNames,
  topmost,
  withParent,
  withPose,
} from "../../scene/index.ts";
import { carriedResources, carryResources, pasteResources, sceneKey } from "./carried-resources.ts";
import { subtreeRecords, withNewIds, withoutTakenFlags } from "./copies.ts";

const clipping = carriedResources.extend({
  plinthNodes: z.literal(FORMAT_VERSION),
  nodes: z.array(z.custom<NodeRecord>((node) => nodeProblem(node) === undefined)),
  /** Of each node whose parent was not copied, for pasting where that parent is not. */
  worlds: z.array(z.tuple([z.string(), z.array(z.number()).length(16)])),
});

export type Clipping = z.infer<typeof clipping>;

/** The nodes, all below them and the inline resources that they use, as text. */
export function copyToText(tab: SceneTab, nodes: readonly SceneNode[]): string {
  const roots = inTreeOrder(topmost(nodes));
  refuseInner(tab.scene, roots, "copy");
  const records = subtreeRecords(roots);
  return JSON.stringify({
    plinthNodes: FORMAT_VERSION,
    ...carryResources(tab, records),
    nodes: records,
    worlds: roots.map((root) => [root.id, root.worldMatrix().toArray()]),
  } satisfies Clipping);
}

export function readClipping(text: string | undefined): Clipping {
  try {
    return clipping.parse(JSON.parse(text ?? ""));
  } catch {
    throw new UserError("There is nothing to paste: the clipboard holds no Plinth nodes.");
  }
}

/** Pastes beside the originals if their parent is still there, and otherwise at the top level in the same place. */
export function pasteNodes(transaction: Transaction, tab: SceneTab, clip: Clipping): SceneNode[] {
  const { scene } = tab;
  const worlds = new Map(clip.worlds);
  // Nodes that were cut come back under their own ids, so references to them from elsewhere still hold.
  const idsAreFree = clip.nodes.every(({ id }) => !scene.node(id));
  const copies = withoutTakenFlags(
    scene,
    withNewIds(clip.nodes, pasteResources(transaction, tab, clip), idsAreFree),
  );
  const copiedIds = new Set(clip.nodes.map(({ id }) => id));
  const families = new Map<SceneNode, NodeRecord[]>();
  const rootIds: string[] = [];

  clip.nodes.forEach((original, index) => {
    let copy = copies[index] as NodeRecord;
    if (original.parent != null && copiedIds.has(outerId(original.parent))) {
      transaction.put(nodeTable, copy);
      return;
    }
    const home =
      clip.scene === sceneKey(tab) && original.parent != null ? scene.node(original.parent) : undefined;
    const world = worlds.get(original.id);
    if (!home && original.parent != null && world) {
      copy = withPose(copy, decomposeNear(new Matrix4().fromArray(world), poseOf(copy)).pose);
    }
    const named = { ...copy, name: original.name || (idsAreFree ? undefined : original.id) };
    if (!families.get(home ?? scene.root)?.push(named)) families.set(home ?? scene.root, [named]);
    rootIds.push(copy.id);
  });

  for (const [parent, family] of families) {
    const names = new SiblingNames(parent);
    const keys = orderKeysAt(transaction, { parent }, family.length);
    family.forEach((copy, index) => {
      transaction.put(
        nodeTable,
        withParent({ ...copy, name: copy.name && names.claim(copy.name) }, parent, keys[index]),
      );
    });
  }
  transaction.flush();
  return rootIds.map((id) => scene.requireNode(id));
}
