import {
  type Change,
  ChangeSet,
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

export const SCENE_TABLES: readonly Table[] = [nodeTable, resourceTable, settingsTable];

const nothing = (): void => undefined;
const IDLE_COMPANION: Companion = { undo: nothing, redo: nothing, rewrite: nothing };

/** A default that is spelt out is no difference. */
export function areSavedAlike(
  registry: Registry,
  table: Table,
  a: DocumentRecord | undefined,
  b: DocumentRecord | undefined,
): boolean {
  if (!a || !b) return a === b;
  return jsonEqual(a, b) || recordText(registry, table, a) === recordText(registry, table, b);
}

/** What would make one scene's document save as another does. */
export function differences(registry: Registry, from: Document, to: Document): ChangeSet {
  const found = new ChangeSet();
  for (const table of SCENE_TABLES) {
    const [present, wanted, list] = [from.all(table), to.all(table), [] as Change[]];
    for (const [id, before] of present) if (!wanted.has(id)) list.push({ id, before, after: undefined });
    for (const [id, after] of wanted) {
      const before = present.get(id);
      if (!areSavedAlike(registry, table, before, after)) list.push({ id, before, after });
    }
    found.set(table, list);
  }
  return found;
}

/** Makes one undo step of only the records that differ, so the selection and all that is derived stay. */
export function takeChanges(
  document: Document,
  changes: ChangeSet,
  step: { readonly label: string; readonly companion?: Companion },
): void {
  document.transact(
    step.label,
    (transaction) => {
      for (const [table, list] of changes.byTable()) {
        for (const { id, after } of list) {
          if (after) transaction.put(table, after);
          else transaction.remove(table, id);
        }
      }
    },
    // With a companion, no plugin adds to the step: what is taken in was whole where it came from.
    step.companion ?? IDLE_COMPANION,
  );
}
