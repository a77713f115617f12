import {
  componentTypes,
  isInlineReference,
  isNodeReference,
  type JsonObject,
  mapReferences,
  type NodeRecord,
  outerId,
  randomId,
  valueAt,
  withValueAt,
} from "../../document/index.ts";
import { type Scene, type SceneNode, withDescendants } from "../../scene/index.ts";

/** The document's records at and below `roots`, parents first. */
export function subtreeRecords(roots: readonly SceneNode[]): NodeRecord[] {
  return withDescendants(roots).flatMap((node) => (node.isInner ? [] : node.record));
}

/** Maps the references in a node's values, unknown ones included. */
function mapNodeReferences(record: NodeRecord, replace: (reference: JsonObject) => JsonObject): NodeRecord {
  return { ...mapReferences({ ...record, instance: undefined }, replace), instance: record.instance };
}

/**
 * Copies records under new ids, in the same order. Parents and node references that point within the set
 * follow the copies, and those that point out of it stay.
 */
export function withNewIds(
  records: readonly NodeRecord[],
  resourceIds: ReadonlyMap<string, string> = new Map(),
  keepIds = false,
): NodeRecord[] {
  const newIds = new Map(keepIds ? [] : records.map(({ id }) => [id, randomId()]));
  const follow = (id: string): string => {
    const outer = outerId(id);
    return (newIds.get(outer) ?? outer) + id.slice(outer.length);
  };
  return records.map((record) => ({
    ...mapNodeReferences(record, (reference) => {
      if (isNodeReference(reference)) return { node: follow(reference.node) };
      return isInlineReference(reference)
        ? { res: resourceIds.get(reference.res) ?? reference.res }
        : reference;
    }),
    id: follow(record.id),
    parent: typeof record.parent === "string" ? follow(record.parent) : undefined,
  }));
}

/** Turns off each unique flag that a node of the scene already has, so a copy of the active camera is not active. */
export function withoutTakenFlags(scene: Scene, copies: readonly NodeRecord[]): readonly NodeRecord[] {
  let result = copies;
  for (const { name: type, fields, fieldNames } of scene.registry.all(componentTypes)) {
    for (const name of fieldNames.filter((other) => fields[other]?.unique)) {
      const path = ["components", type, name];
      const isOn = (record: NodeRecord): boolean => valueAt(record, path) === true;
      if (!result.some(isOn) || ![...scene.withComponent(type)].some(({ record }) => isOn(record))) continue;
      result = result.map((copy) => (isOn(copy) ? withValueAt(copy, path, false) : copy));
    }
  }
  return result;
}
