import {
  isNodeReference,
  isReference,
  type JsonObject,
  mapReferences,
  mergeJson,
  type NodeRecord,
  own,
} from "../document/index.ts";
import type { TemplateNode } from "./templates.ts";

export type Overrides = NodeRecord["overrides"];

/** A source's node as one instance has it before any override. */
export function placedRecord(ownerId: string, { record, refersToNodes }: TemplateNode): NodeRecord {
  const within = (reference: JsonObject): JsonObject =>
    isNodeReference(reference) ? { node: `${ownerId}/${reference.node}` } : reference;
  return {
    ...(refersToNodes ? mapReferences(record, within) : record),
    id: `${ownerId}/${record.id}`,
    parent: record.parent == null ? ownerId : `${ownerId}/${record.parent}`,
  };
}

/** An override changes what a node is like, never which node it is, where it stands, or what it places. */
export function overridden(placed: NodeRecord, innerId: string, layers: readonly Overrides[]): NodeRecord {
  let merged: JsonObject = placed;
  for (const layer of layers) {
    const override = own(layer, innerId);
    if (override) merged = mergeJson(merged, override, isReference);
  }
  if (merged === placed) return placed;
  const { id, parent, order, instance, overrides } = placed;
  return { ...merged, id, parent, order, ...((instance || merged.instance) && { instance, overrides }) };
}

/** Those that reach into a nested instance, keyed as that instance would key them. */
export function overridesWithin(layer: Overrides, innerId: string): Overrides {
  const prefix = `${innerId}/`;
  const entries = Object.entries(layer ?? {}).filter(([key]) => key.startsWith(prefix));
  return entries.length > 0
    ? Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]))
    : undefined;
}
