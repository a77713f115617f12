import {
  type Change,
  type Companion,
  isReference,
  type JsonObject,
  jsonEqual,
  mergeJson,
  type NodeRecord,
  nodeTable,
  outerId,
  own,
  randomId,
  rewriteChange,
  type Table,
  type Transaction,
  withValueAt,
} from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type SceneNode, withDescendants } from "../../scene/index.ts";
import { joinPatches, type Override, refersOutside, removeOverrides } from "./overrides.ts";
import { type Renaming, ResourceCarrier, renameEverywhere, renameIn } from "./relinking.ts";

/** The scene's own nodes that hang under an instance, or under anything inside it. Parents come first. */
export function addedChildren(instance: SceneNode): NodeRecord[] {
  return withDescendants(instance.children).flatMap((node) => (node.isInner ? [] : node.record));
}

function writeOverride(transaction: Transaction, { key, path, value }: Override): void {
  const id = outerId(key);
  const record = transaction.get(nodeTable, id) as NodeRecord;
  const patch = withValueAt({} as JsonObject, path, value);
  if (id === key) transaction.put(nodeTable, mergeJson(record, patch, isReference) as NodeRecord);
  else {
    const nestedKey = key.slice(id.length + 1);
    const joined = joinPatches(own(record.overrides, nestedKey) ?? {}, patch);
    transaction.put(nodeTable, withValueAt(record, ["overrides", nestedKey], joined));
  }
}

/**
 * Takes an apply back in the prefab, or makes it again. It goes by the records' values, so it works after the
 * prefab was saved, closed and opened again, and refuses if someone has changed them since.
 */
function companionOf(
  editor: Editor,
  host: SceneTab,
  first: SceneTab,
  made: readonly (readonly [Table, Change])[],
): Companion {
  let prefab = first;
  let changes = made;
  const cross = (from: "before" | "after", to: "before" | "after", verb: string): void => {
    const path = prefab.path as string;
    const open = editor.tabs.find(path);
    if (!open) throw new UserError(`Can't ${verb}: this step also changed ${path}. Open that first.`);
    prefab = open;
    const { document } = open;
    const allAre = (side: "before" | "after"): boolean =>
      changes.every(([table, change]) => jsonEqual(document.get(table, change.id), change[side]));
    if (allAre(to)) return;
    if (!allAre(from))
      throw new UserError(`Can't ${verb}: ${path} has been changed since. Undo that change there first.`);
    document.transact(`${verb === "undo" ? "Undo" : "Redo"} Apply from ${host.title}`, (transaction) => {
      for (const [table, { id, [to]: record }] of changes) {
        if (record) transaction.put(table, record);
        else transaction.remove(table, id);
      }
    });
    host.savesWith.add(open);
  };
  return {
    undo: () => cross("after", "before", "undo"),
    redo: () => cross("before", "after", "redo"),
    rewrite(rewrite) {
      changes = changes.map(([table, change]) => [table, rewriteChange(change, rewrite)]);
    },
  };
}

export interface Applying {
  readonly instance: SceneNode;
  readonly overrides: readonly Override[];
  readonly children: readonly NodeRecord[];
}

/** Moves overrides and added children from a scene into its prefab's tab, as one step of the scene's history. */
export function applyToPrefab(
  editor: Editor,
  host: SceneTab,
  prefab: SceneTab,
  { instance, overrides, children }: Applying,
): void {
  const ownerId = instance.id;
  const newIds = new Map(
    children.map(({ id }) => [id, prefab.document.get(nodeTable, id) ? randomId() : id]),
  );
  const inPrefab: Renaming = (id) =>
    id.startsWith(`${ownerId}/`)
      ? id.slice(ownerId.length + 1)
      : (newIds.get(outerId(id)) ?? outerId(id)) + id.slice(outerId(id).length);

  const changes: (readonly [Table, Change])[] = [];
  const stopNoting = prefab.document.changed.subscribe((set) => {
    for (const [table, list] of set.byTable()) for (const change of list) changes.push([table, change]);
  });
  try {
    prefab.document.transact(`Apply from ${host.title}`, (transaction) => {
      const carrier = new ResourceCarrier(host.scene, transaction, prefab.path);
      for (const child of children) {
        const parent = child.parent === ownerId ? undefined : inPrefab(child.parent as string);
        transaction.put(nodeTable, {
          ...carrier.carry(renameIn(child, inPrefab)),
          id: inPrefab(child.id),
          parent,
        });
      }
      for (const one of overrides)
        writeOverride(transaction, { ...one, value: carrier.carry(renameIn(one.value, inPrefab)) });
    });
  } finally {
    stopNoting();
  }

  const companion = companionOf(editor, host, prefab, changes);
  const takeOut = (transaction: Transaction): void => {
    removeOverrides(transaction, host.scene, overrides, true);
    for (const { id } of children) transaction.remove(nodeTable, id);
    if (children.length === 0) return;
    renameEverywhere(transaction, host.scene, (id) =>
      newIds.has(outerId(id)) ? `${ownerId}/${inPrefab(id)}` : id,
    );
  };
  try {
    host.document.transact(`Apply to ${prefab.title}`, takeOut, companion);
  } catch (error) {
    companion.undo();
    throw error;
  }
  host.savesWith.add(prefab);
}

/** Those of an instance's added children that can join its prefab: all, unless one refers to the rest of the scene. */
export function movableChildren(instance: SceneNode): NodeRecord[] {
  const children = addedChildren(instance);
  const ids = new Set(children.map(({ id }) => id));
  return children.some((value) => refersOutside({ ownerId: instance.id, value }, ids)) ? [] : children;
}
