import {
  type Document,
  hasReference,
  isInlineReference,
  type Json,
  type JsonObject,
  mapReferences,
  type NodeRecord,
  nodeTable,
  resourceTable,
  settingsTable,
  type Table,
  type Transaction,
} from "../../document/index.ts";

const TABLES: readonly Table[] = [nodeTable, resourceTable, settingsTable];

/** The ids of the inline resources that a value holds, once for each slot. */
export function inlineIdsIn(value: Json | undefined): string[] {
  const ids: string[] = [];
  hasReference(value, (reference) => isInlineReference(reference) && ids.push(reference.res) < 0);
  return ids;
}

const counted = new WeakMap<Document, Map<string, number>>();

/** Made when first asked for, and kept up from then on, so that a row never walks the scene twice. */
function startCounting(document: Document): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (record: object | undefined, step: number): void => {
    for (const id of inlineIdsIn(record as JsonObject)) counts.set(id, (counts.get(id) ?? 0) + step);
  };
  const onlyMoved = (before?: NodeRecord, after?: NodeRecord): boolean =>
    before?.components === after?.components && before?.overrides === after?.overrides;
  for (const table of TABLES) for (const record of document.all(table).values()) add(record, 1);
  document.changed.subscribe((changes) => {
    for (const table of TABLES) {
      for (const { before, after } of changes.of(table)) {
        if (table === nodeTable && onlyMoved(before, after)) continue;
        add(before, -1);
        add(after, 1);
      }
    }
  });
  return counts;
}

/** How many slots of a document hold an inline resource. Within a transaction, flush it first. */
export function slotCount(document: Document, id: string): number {
  const counts = counted.get(document) ?? startCounting(document);
  counted.set(document, counts);
  return counts.get(id) ?? 0;
}

/** Gives every slot that holds an inline resource another reference. */
export function swapSlots(transaction: Transaction, document: Document, id: string, to: JsonObject): void {
  const holds = (reference: JsonObject): boolean => reference.res === id;
  for (const table of TABLES) {
    for (const record of [...document.all(table).values()] as (JsonObject & { id: string })[]) {
      if (hasReference(record, holds))
        transaction.put(
          table,
          mapReferences(record, (reference) => (holds(reference) ? to : reference)),
        );
    }
  }
}

/** Removes an inline resource that no slot holds any more, and then its own such resources. */
export function removeIfUnused(transaction: Transaction, document: Document, id: string): void {
  transaction.flush();
  const record = transaction.get(resourceTable, id);
  if (!record || slotCount(document, id) > 0) return;
  transaction.remove(resourceTable, id);
  for (const inner of inlineIdsIn(record)) removeIfUnused(transaction, document, inner);
}
