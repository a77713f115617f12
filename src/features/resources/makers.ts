import {
  type Document,
  type InlineReference,
  type JsonObject,
  jsonEqual,
  randomId,
  resourceTable,
  type Transaction,
} from "../../document/index.ts";
import { defineExtensionPoint, type Registry } from "../../plugin/index.ts";
import { findBySuffix, type Project } from "../../project/index.ts";

/** `id` is only a wish, for if a new resource is needed. */
export type ResourceValues = JsonObject & { readonly type: string; readonly id: string };

/** Makes a resource of one type from a foreign file that is dropped on its slot, as a material from a texture. */
export interface ResourceMaker {
  readonly type: string;
  readonly suffixes: readonly string[];
  make(project: Project, path: string): Promise<ResourceValues>;
}

export const resourceMakers = defineExtensionPoint<ResourceMaker>(
  "resource makers",
  ({ type, suffixes }) => `${type} ${suffixes}`,
);

export function findResourceMaker(registry: Registry, type: string, path: string): ResourceMaker | undefined {
  return findBySuffix(
    registry.all(resourceMakers).filter((maker) => maker.type === type),
    path,
  );
}

/** An inline resource with just these values. One that is there already is shared, which keeps its users batched. */
export function findOrAddResource(
  transaction: Transaction,
  document: Document,
  values: ResourceValues,
): InlineReference {
  const records = [...document.all(resourceTable).values()];
  const known = records.find((record) => jsonEqual(record, { ...values, id: record.id }));
  const res = known?.id ?? (transaction.get(resourceTable, values.id) ? randomId() : values.id);
  if (!known) transaction.put(resourceTable, { ...values, id: res });
  return { res };
}
