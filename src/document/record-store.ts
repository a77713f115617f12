import { Signal } from "../plugin/index.ts";
import { ChangeLog } from "./baseline.ts";
import { type Change, ChangeSet, type DocumentRecord, type Table } from "./changes.ts";

export type TableContents = Map<Table, Map<string, DocumentRecord>>;

/** Gives the record itself if there is nothing to change in it. */
export type Rewrite = (record: DocumentRecord) => DocumentRecord;

export function writeRecord(
  records: Map<string, DocumentRecord>,
  id: string,
  record: DocumentRecord | undefined,
): void {
  if (record) records.set(id, record);
  else records.delete(id);
}

/** The records themselves. It stays inside this folder, so that only transactions and undo can write. */
export class RecordStore {
  readonly changed = new Signal<ChangeSet>();
  readonly log = new ChangeLog();

  /** The open transaction's writes, which a table takes in before anyone reads it. */
  readonly open = new Map<Table, { store(): void }>();

  constructor(private readonly tables: TableContents) {}

  table<T extends DocumentRecord>(table: Table<T>): Map<string, T> {
    this.open.get(table)?.store();
    let records = this.tables.get(table);
    if (!records) {
      records = new Map();
      this.tables.set(table, records);
    }
    return records as Map<string, T>;
  }

  /** Puts back each record's earlier state without telling anyone. Reverting the result takes that back. */
  revert(changes: ChangeSet): ChangeSet {
    const done = new ChangeSet();
    for (const [table, list] of changes.byTable()) {
      const records = this.table(table);
      const reverted = list.map(({ id, before }) => ({ id, before: records.get(id), after: before }));
      for (const { id, after } of reverted) writeRecord(records, id, after);
      done.set(
        table,
        reverted.filter(({ before, after }) => before !== after),
      );
    }
    return done;
  }

  /** Puts each record through `rewrite`, and gives the changes. */
  rewrite(rewrite: Rewrite): ChangeSet {
    const changes = this.findRewrites(rewrite);
    for (const [table, list] of changes.byTable())
      for (const { id, after } of list) writeRecord(this.table(table), id, after);
    return changes;
  }

  findRewrites(rewrite: Rewrite): ChangeSet {
    const done = new ChangeSet();
    for (const [table, records] of this.tables) {
      const changes: Change[] = [];
      for (const [id, before] of records) {
        const after = rewrite(before);
        if (after !== before) changes.push({ id, before, after });
      }
      done.set(table, changes);
    }
    return done;
  }

  publish(changes: ChangeSet): void {
    if (!changes.isEmpty) this.changed.emit(changes);
  }
}
