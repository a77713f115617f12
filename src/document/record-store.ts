import { Signal } from "../plugin/index.ts";
import { ChangeSet, type DocumentRecord, type Table } from "./changes.ts";

export type TableContents = Map<Table, Map<string, DocumentRecord>>;

/** The records themselves. It stays inside this folder, so that only transactions and undo can write. */
export class RecordStore {
  readonly changed = new Signal<ChangeSet>();

  constructor(private readonly tables: TableContents) {}

  table<T extends DocumentRecord>(table: Table<T>): Map<string, T> {
    let records = this.tables.get(table);
    if (!records) {
      records = new Map();
      this.tables.set(table, records);
    }
    return records as Map<string, T>;
  }

  /** Writes one record without telling anyone, and notes it in `log`. */
  write(table: Table, id: string, record: DocumentRecord | undefined, log: ChangeSet): void {
    const records = this.table(table);
    const before = records.get(id);
    if (before === record) return;
    if (record) records.set(id, record);
    else records.delete(id);
    log.note(table, id, before, record);
  }

  /** Puts back each record's earlier state without telling anyone. Reverting the result takes that back. */
  revert(changes: ChangeSet): ChangeSet {
    const done = new ChangeSet();
    changes.forEach((table, { id, before }) => {
      this.write(table, id, before, done);
    });
    return done;
  }

  publish(changes: ChangeSet): void {
    if (!changes.isEmpty) this.changed.emit(changes);
  }
}
