import {
  type JsonObject,
  type NodeRecord,
  nodeTable,
  randomId,
  type Transaction,
} from "../../document/index.ts";
import type { Scene, SceneNode, Template } from "../../scene/index.ts";
import { joinPatches } from "./overrides.ts";
import { type Renaming, ResourceCarrier, renameEverywhere } from "./relinking.ts";

/** A nested instance's own overrides, with those that the outer one laid over it. */
function flattenedOverrides(
  { overrides: inner }: NodeRecord,
  innerId: string,
  outer: NodeRecord["overrides"],
): NodeRecord["overrides"] {
  const joined: Record<string, JsonObject> = Object.fromEntries(
    Object.entries(inner ?? {}).map(([key, patch]) => [key, patch ?? {}]),
  );
  for (const [key, patch] of Object.entries(outer ?? {})) {
    if (!patch || !key.startsWith(`${innerId}/`)) continue;
    const nestedKey = key.slice(innerId.length + 1);
    joined[nestedKey] = joinPatches(joined[nestedKey] ?? {}, patch);
  }
  return Object.keys(joined).length > 0 ? joined : undefined;
}

/** Turns what instances place into nodes of the scene, as they are now. Instances within them stay instances. */
export function unpack(
  transaction: Transaction,
  scene: Scene,
  instances: ReadonlyMap<SceneNode, Template>,
): void {
  const newIds = new Map<string, string>();
  const carrier = new ResourceCarrier(scene, transaction, undefined);
  const made: NodeRecord[] = [];
  for (const [node, template] of instances) {
    const { instance: _placed, overrides: outer, ...plain } = node.record;
    made.push(plain);
    for (const innerId of template.nodes.keys()) {
      const { record } = scene.requireNode(`${node.id}/${innerId}`);
      const id = randomId();
      newIds.set(record.id, id);
      const overrides = record.instance ? flattenedOverrides(record, innerId, outer) : undefined;
      made.push({ ...record, id, name: record.name || innerId, overrides });
    }
  }
  for (const record of made) transaction.put(nodeTable, carrier.carry(record));
  const rename: Renaming = (id) => {
    const [owner, inner, ...deeper] = id.split("/");
    const moved = newIds.get(`${owner}/${inner}`);
    return moved === undefined ? id : [moved, ...deeper].join("/");
  };
  renameEverywhere(transaction, scene, rename);
  transaction.flush();
}
