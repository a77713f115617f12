import {
  type Companion,
  type Document,
  type DocumentRecord,
  jsonEqual,
  nodeTable,
  recordText,
  resourceTable,
  settingsTable,
  type Table,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";

const TABLES: readonly Table[] = [nodeTable, resourceTable, settingsTable];

interface Difference {
  readonly table: Table;
  readonly id: string;
  /** Undefined if it is to go. */
  readonly record: DocumentRecord | undefined;
}

/** What would make one scene's document save as another does. A default that is spelt out is no difference. */
export function differences(registry: Registry, from: Document, to: Document): Difference[] {
  const found: Difference[] = [];
  for (const table of TABLES) {
    const [present, wanted] = [from.all(table), to.all(table)];
    const isAlike = (a: DocumentRecord, b: DocumentRecord): boolean =>
      jsonEqual(a, b) || recordText(registry, table, a) === recordText(registry, table, b);
    for (const id of present.keys()) if (!wanted.has(id)) found.push({ table, id, record: undefined });
    for (const [id, record] of wanted) {
      const earlier = present.get(id);
      if (!earlier || !isAlike(earlier, record)) found.push({ table, id, record });
    }
  }
  return found;
}

/** Makes one undo step of only the records that differ, so the selection and all that is derived stay. */
export function replaceContent(
  registry: Registry,
  document: Document,
  content: Document,
  step: { readonly label: string; readonly companion: Companion },
): void {
  const changes = differences(registry, document, content);
  document.transact(
    step.label,
    (transaction) => {
      for (const { table, id, record } of changes) {
        if (record) transaction.put(table, record);
        else transaction.remove(table, id);
      }
    },
    step.companion,
  );
}
