import {
  hasReference,
  isNodeReference,
  isObject,
  isReference,
  type Json,
  type JsonObject,
  type NodeRecord,
  nodeTable,
  own,
  type Transaction,
  valueAt,
  withValueAt,
} from "../../document/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";

/** The smallest thing that can be reverted or applied: a node's key, a component's field, or a whole component. */
export interface Override {
  /** The instance of the document that holds it. */
  readonly ownerId: string;
  /** The inner node's id within that instance. */
  readonly key: string;
  readonly path: readonly string[];
  /** Null removes. */
  readonly value: Json;
}

export function patchParts(patch: JsonObject): Pick<Override, "path" | "value">[] {
  return Object.entries(patch).flatMap(([key, value = null]) => {
    if (key !== "components" || !isObject(value)) return [{ path: [key], value }];
    return Object.entries(value).flatMap(([type, fields = null]) =>
      isObject(fields) && Object.keys(fields).length > 0
        ? Object.entries(fields).map(([name, field = null]) => ({ path: [key, type, name], value: field }))
        : [{ path: [key, type], value: fields }],
    );
  });
}

/** All of an instance's overrides, or an inner node's own. `within` keeps those at or below a path. */
export function overridesOf(scene: Scene, node: SceneNode, within: readonly string[] = []): Override[] {
  const { id: ownerId, overrides = {} } = scene.ownerOf(node).record;
  const wanted = node.id.slice(ownerId.length + 1);
  // A nested instance stands for itself and, where no field is named, for all inside it.
  const isWanted = (key: string): boolean =>
    node.isInner
      ? key === wanted || (within.length === 0 && key.startsWith(`${wanted}/`))
      : within.length === 0;
  return Object.entries(overrides)
    .filter(([key]) => isWanted(key))
    .flatMap(([key, patch]) => patchParts(patch ?? {}).map((part) => ({ ownerId, key, ...part })))
    .filter(({ path }) => within.every((part, index) => path[index] === part));
}

export function isOrphan(scene: Scene, { ownerId, key }: Override): boolean {
  return !scene.node(`${ownerId}/${key}`);
}

/** True if it refers to a node that the source can't know. `alsoInside` has those that are about to join it. */
export function refersOutside(
  { ownerId, value }: Pick<Override, "ownerId" | "value">,
  alsoInside: ReadonlySet<string> = new Set(),
): boolean {
  const isInside = (id: string): boolean =>
    id.startsWith(`${ownerId}/`) || alsoInside.has(id.split("/")[0] as string);
  return hasReference(value, (reference) => isNodeReference(reference) && !isInside(reference.node));
}

/** Takes an override away, and whatever is empty without it. A component that the instance added stays. */
function removeOverride(transaction: Transaction, scene: Scene, { ownerId, key, path }: Override): void {
  const inner = scene.node(`${ownerId}/${key}`);
  const [, type = ""] = path;
  const isAdded = inner && path.length === 3 && !own(scene.inheritedRecord(inner)?.components, type);
  let full = ["overrides", key, ...path];
  let record = withValueAt(transaction.get(nodeTable, ownerId) as NodeRecord, full, undefined);
  while (!isAdded && full.length > 1) {
    full = full.slice(0, -1);
    if (Object.keys(valueAt(record, full) ?? {}).length > 0) break;
    record = withValueAt(record, full, undefined);
  }
  transaction.put(nodeTable, record);
}

/** Takes these away. Where they are all the fields of a component that was added, that goes too. */
export function removeOverrides(
  transaction: Transaction,
  scene: Scene,
  overrides: readonly Override[],
  whole: boolean,
): void {
  for (const override of overrides) {
    removeOverride(transaction, scene, override);
    const { ownerId, key, path } = override;
    const component = path.slice(0, 2);
    const left = valueAt(transaction.get(nodeTable, ownerId) as NodeRecord, ["overrides", key, ...component]);
    if (whole && path.length === 3 && isObject(left) && Object.keys(left).length === 0) {
      removeOverride(transaction, scene, { ...override, path: component });
    }
  }
}

/** One override that does what `first` and then `second` do. Unlike a merge with a source, it keeps its nulls. */
export function joinPatches(first: JsonObject, second: JsonObject): JsonObject {
  const joined = new Map(Object.entries(first));
  for (const [key, value] of Object.entries(second)) {
    const earlier = joined.get(key);
    const merges = isObject(earlier) && isObject(value) && !isReference(earlier) && !isReference(value);
    joined.set(key, merges ? joinPatches(earlier, value) : value);
  }
  return Object.fromEntries(joined);
}
