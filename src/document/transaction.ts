import { Signal } from "../plugin/index.ts";
import { type Change, ChangeSet, type DocumentRecord, type Table } from "./changes.ts";
import type { Json } from "./json.ts";
import type { RecordStore } from "./record-store.ts";
import { TableEdits } from "./table-edits.ts";

export type Diversion = (transaction: Transaction, ...write: Parameters<Transaction["divert"]>) => boolean;

export interface TransactionOwner {
  /** Throws if the changes would leave the document invalid. */
  check(changes: ChangeSet): void;
  /** May write more, just before the commit. */
  amend(transaction: Transaction, changes: ChangeSet): void;
  /** Gets the net changes of a commit, or undefined after a cancel. */
  finish(label: string, changes: ChangeSet | undefined): void;
  /** False if the changes amount to nothing, as a drag that ends where it began does. */
  matters(changes: ChangeSet): boolean;
  divert(): Diversion | undefined;
}

/**
 * The only way to write. Writes can be read back at once, but are checked and published to derived
 * state in batches, by `flush`. A batch that fails its check is taken back before anyone has seen it, so
 * no index ever has to cope with a parent cycle or a NaN.
 */
export class Transaction {
  /** Fires on a commit or a cancel, whoever caused it. */
  readonly closed = new Signal();
  /** True once it has been committed, even if that changed nothing and so made no step. */
  wasAccepted = false;
  private open = true;
  private writes = 0;
  private readonly tables = new Map<Table, TableEdits>();

  constructor(
    public label: string,
    private readonly store: RecordStore,
    private readonly owner: TransactionOwner,
  ) {}

  get isOpen(): boolean {
    return this.open;
  }

  get<T extends DocumentRecord>(table: Table<T>, id: string): T | undefined {
    const edits = this.tables.get(table);
    return edits ? (edits.read(id) as T | undefined) : this.store.table(table).get(id);
  }

  put<T extends DocumentRecord>(table: Table<T>, record: NoInfer<T>): void {
    this.editsOf(table).write(record.id, record);
  }

  remove(table: Table, id: string): void {
    this.editsOf(table).write(id, undefined);
  }

  /** Offers a node's new value to whoever records edits. True if that has taken it, and it is not to be written. */
  divert(id: string, path: readonly string[], value: Json, isComputed: boolean): boolean {
    return this.owner.divert()?.(this, id, path, value, isComputed) ?? false;
  }

  get isDiverted(): boolean {
    return this.owner.divert() !== undefined;
  }

  /** Checks the writes so far and brings derived state up to date. If the check fails, they are taken back. */
  flush(): void {
    const batch = this.collect((edits) => edits.unpublished());
    try {
      if (!batch.isEmpty) this.owner.check(batch);
    } catch (error) {
      for (const edits of this.tables.values()) edits.settle(false);
      throw error;
    }
    this.publish(batch);
  }

  /** Runs one round of writes, such as one frame of a drag. If it throws, the whole transaction is cancelled. */
  update<R>(edit: (transaction: Transaction) => R): R {
    this.assertOpen();
    try {
      const result = edit(this);
      this.flush();
      return result;
    } catch (error) {
      this.cancel();
      throw error;
    }
  }

  /** Takes back every write and stays open. */
  reset(): void {
    for (const edits of this.tables.values()) edits.writeOriginals();
    this.publish(this.collect((edits) => edits.unpublished()));
  }

  /** Makes the writes one undo step. Does nothing once the transaction is closed. */
  commit(): void {
    if (!this.open) return;
    this.update(() => undefined);
    let changes = this.collect((edits) => edits.net());
    const written = this.writes;
    this.update(() => this.owner.amend(this, changes));
    if (this.writes !== written) changes = this.collect((edits) => edits.net());
    this.wasAccepted = true;
    if (this.owner.matters(changes)) this.close(changes);
    else this.cancel();
  }

  cancel(): void {
    if (!this.open) return;
    this.reset();
    this.close(undefined);
  }

  private close(changes: ChangeSet | undefined): void {
    this.open = false;
    for (const edits of this.tables.values()) edits.store();
    this.store.open.clear();
    this.tables.clear();
    this.owner.finish(this.label, changes);
    this.closed.emit();
  }

  private editsOf(table: Table): TableEdits {
    this.assertOpen();
    this.writes++;
    let edits = this.tables.get(table);
    if (!edits) {
      edits = new TableEdits(this.store.table(table));
      this.tables.set(table, edits);
      this.store.open.set(table, edits);
    }
    return edits;
  }

  private collect(read: (edits: TableEdits) => readonly Change[]): ChangeSet {
    const changes = new ChangeSet();
    for (const [table, edits] of this.tables) changes.set(table, read(edits));
    return changes;
  }

  private publish(batch: ChangeSet): void {
    for (const edits of this.tables.values()) edits.settle(true);
    this.store.publish(batch);
  }

  private assertOpen(): void {
    if (!this.open) throw new Error(`The transaction "${this.label}" is closed.`);
  }
}
