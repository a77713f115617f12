import { Signal } from "../plugin/index.ts";
import { ChangeSet, type DocumentRecord, type Table } from "./changes.ts";
import type { RecordStore } from "./record-store.ts";

export interface TransactionOwner {
  /** Throws if the changes would leave the document invalid. */
  check(changes: ChangeSet): void;
  /** Gets the net changes of a commit, or undefined after a cancel. */
  finish(label: string, changes: ChangeSet | undefined): void;
  /** False if the changes amount to nothing, as a drag that ends where it began does. */
  matters(changes: ChangeSet): boolean;
}

/**
 * The only way to write. Writes land in the document at once, but are checked and published to derived
 * state in batches, by `flush`. A batch that fails its check is taken back before anyone has seen it, so
 * no index ever has to cope with a parent cycle or a NaN.
 */
export class Transaction {
  /** Fires on a commit or a cancel, whoever caused it. */
  readonly closed = new Signal();
  private open = true;
  private published = new ChangeSet();
  private pending = new ChangeSet();

  constructor(
    public label: string,
    private readonly store: RecordStore,
    private readonly owner: TransactionOwner,
  ) {}

  get isOpen(): boolean {
    return this.open;
  }

  get<T extends DocumentRecord>(table: Table<T>, id: string): T | undefined {
    return this.store.table(table).get(id);
  }

  put<T extends DocumentRecord>(table: Table<T>, record: NoInfer<T>): void {
    this.assertOpen();
    this.store.write(table, record.id, record, this.pending);
  }

  remove(table: Table, id: string): void {
    this.assertOpen();
    this.store.write(table, id, undefined, this.pending);
  }

  /** Checks the writes so far and brings derived state up to date. If the check fails, they are taken back. */
  flush(): void {
    const batch = this.pending;
    if (batch.isEmpty) return;
    this.pending = new ChangeSet();
    try {
      this.owner.check(batch);
    } catch (error) {
      this.store.revert(batch);
      throw error;
    }
    batch.forEach((table, { id, before, after }) => {
      this.published.note(table, id, before, after);
    });
    this.store.publish(batch);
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
    this.store.revert(this.pending);
    const undone = this.store.revert(this.published);
    this.pending = new ChangeSet();
    this.published = new ChangeSet();
    this.store.publish(undone);
  }

  /** Makes the writes one undo step. Does nothing once the transaction is closed. */
  commit(): void {
    if (!this.open) return;
    this.update(() => undefined);
    if (this.owner.matters(this.published)) this.close(this.published);
    else this.cancel();
  }

  cancel(): void {
    if (!this.open) return;
    this.reset();
    this.close(undefined);
  }

  private close(changes: ChangeSet | undefined): void {
    this.open = false;
    this.owner.finish(this.label, changes);
    this.published = new ChangeSet();
    this.closed.emit();
  }

  private assertOpen(): void {
    if (!this.open) throw new Error(`The transaction "${this.label}" is closed.`);
  }
}
