import { copyAsJson, type Json, type NodeRecord, randomId, type Transaction } from "../document/index.ts";
import type { Signal } from "../plugin/index.ts";
import { addNode, deleteNodes, type SceneNode, setNodeValue } from "../scene/index.ts";
import { type BlockWrite, writeBlocks } from "./block-edits.ts";
import type { SceneTab } from "./scene-tab.ts";

/** An edit in progress. Each call shows at once, and all of them become one undo step. A bad call cancels it. */
export interface SceneEdit {
  /** Takes a node in the file's form, and gives its id. */
  add(node: Partial<NodeRecord>): string;
  /** `path` is as for `node.set`. */
  set(id: string, path: string, value: Json): void;
  /** Replaces some blocks of a `blocks` field, such as "components.Terrain.heights". */
  setBlocks(id: string, path: string, blocks: readonly BlockWrite[]): void;
  remove(ids: readonly string[]): void;
  select(ids: readonly string[]): void;
  commit(): void;
  cancel(): void;
  /** Fires however it ends, also by Undo or Escape. A gesture gives it as its `interrupted`. */
  readonly closed: Pick<Signal, "subscribe">;
}

export function sceneEditOver(tab: SceneTab, transaction: Transaction): SceneEdit {
  const { scene, selection } = tab;
  const nodes = (ids: readonly string[]): SceneNode[] => ids.map((id) => scene.requireNode(id));
  return {
    add: (node) =>
      transaction.update(
        () => addNode(transaction, scene, { id: randomId(), ...(copyAsJson(node, "node") as object) }).id,
      ),
    set: (id, path, value) =>
      transaction.update(() =>
        setNodeValue(transaction, scene, scene.requireNode(id), path, copyAsJson(value, "value")),
      ),
    setBlocks: (id, path, blocks) =>
      transaction.update(() => writeBlocks(tab, transaction, scene.requireNode(id), path, blocks)),
    remove: (ids) => transaction.update(() => deleteNodes(transaction, scene, nodes(ids))),
    select: (ids) => transaction.update(() => selection.setWithin(transaction, nodes(ids))),
    commit: () => transaction.commit(),
    cancel: () => transaction.cancel(),
    closed: transaction.closed,
  };
}
