import { type Dispose, Signal } from "../plugin/index.ts";
import type { Baseline } from "./baseline.ts";
import type { Change, ChangeSet, DocumentRecord, Table } from "./changes.ts";
import { type Companion, History } from "./history.ts";
import { Hold, type HoldOptions } from "./hold.ts";
import { jsonEqual } from "./json.ts";
import { RecordStore, type Rewrite, type TableContents } from "./record-store.ts";
import { type Diversion, Transaction } from "./transaction.ts";

/** Throws to refuse a batch of changes. The document already holds them, and derived state does not yet. */
export type Guard = (changes: ChangeSet) => void;
/** True if the two states of a record would be saved alike. */
export type SavedAlike = (table: Table, before: DocumentRecord, after: DocumentRecord) => boolean;

export type HistoryView = Pick<
  History,
  "changed" | "revision" | "labels" | "undoLabel" | "redoLabel" | "position" | "states"
>;

/** Tables of immutable records, with their own history. Everything else is derived from `changed`. */
export class Document {
  readonly changed: Pick<Signal<ChangeSet>, "subscribe">;
  /** Fires before a transaction opens, unless it only selects. */
  readonly willEdit = new Signal();
  /**
   * Adds to a step before it commits. It is not asked about a step with a companion, which brings in what was whole
   * elsewhere, such as a file.
   */
  amend: ((transaction: Transaction, changes: ChangeSet) => void) | undefined;
  private readonly store: RecordStore;
  private readonly steps: History;
  private diversion: Diversion | undefined;
  private readonly guards = new Set<Guard>();
  private current: Transaction | undefined;
  private holding: Hold | undefined;

  constructor(
    contents: TableContents = new Map(),
    private readonly savedAlike: SavedAlike = () => false,
  ) {
    this.store = new RecordStore(contents);
    this.steps = new History(this.store);
    this.changed = this.store.changed;
  }

  get history(): HistoryView {
    return this.steps;
  }

  /** The transaction of the gesture in progress, if there is one. */
  get openTransaction(): Transaction | undefined {
    return this.current;
  }

  get held(): HoldOptions | undefined {
    return this.holding?.options;
  }

  /** Until the function that it gives is called, no step is made, undone or redone. */
  hold(options: HoldOptions): Dispose {
    this.current?.cancel();
    const hold = new Hold(options, this.store);
    this.holding = hold;
    return () => {
      this.current?.cancel();
      this.holding = undefined;
      hold.dropEdits();
    };
  }

  /** Reads it without the edits that a hold is going to drop, as a save must. */
  asAuthored<R>(read: () => R): R {
    return this.holding ? this.holding.withoutEdits(read) : read();
  }

  /** Remembers the last committed state, or the one that `head` leads from to that. */
  baseline(head?: ChangeSet): Baseline {
    return this.store.log.baseline(head);
  }

  get<T extends DocumentRecord>(table: Table<T>, id: string): T | undefined {
    return this.store.table(table).get(id);
  }

  /** Ask again after any write: a map that is kept may lag behind an open transaction. */
  all<T extends DocumentRecord>(table: Table<T>): ReadonlyMap<string, T> {
    return this.store.table(table);
  }

  /** Until it is taken back, this is offered each value that is set on a node, as auto-key is. */
  divertTo(diversion: Diversion): Dispose {
    this.diversion = diversion;
    return () => {
      if (this.diversion === diversion) this.diversion = undefined;
    };
  }

  addGuard(guard: Guard): Dispose {
    this.guards.add(guard);
    return () => void this.guards.delete(guard);
  }

  /** Opens a transaction that lasts until it is committed or cancelled. One that is still open is cancelled. */
  begin(label: string, companion?: Companion): Transaction {
    // Its other half could not be dropped with it.
    if (companion) this.holding?.refuse();
    this.willEdit.emit();
    return this.open(label, companion);
  }

  /** Like `transact`, for what writes only transient tables. */
  select(label: string, edit: (transaction: Transaction) => void): void {
    const transaction = this.open(label, undefined);
    transaction.update(edit);
    transaction.commit();
  }

  private open(label: string, companion: Companion | undefined): Transaction {
    this.current?.cancel();
    this.current = new Transaction(label, this.store, {
      check: (changes) => {
        this.holding?.check(changes);
        for (const guard of this.guards) guard(changes);
      },
      amend: (transaction, changes) => void (companion || this.amend?.(transaction, changes)),
      divert: () => this.diversion,
      matters: (changes) => changes.some((table, change) => this.differs(table, change)),
      finish: (finalLabel, changes) => this.finish(finalLabel, changes, companion),
    });
    return this.current;
  }

  /** Makes one undo step of all that `edit` writes, or nothing if it throws. */
  transact<R>(label: string, edit: (transaction: Transaction) => R, companion?: Companion): R {
    const transaction = this.begin(label, companion);
    const result = transaction.update(edit);
    transaction.commit();
    return result;
  }

  /** In the middle of a gesture, the gesture is the thing to take back. */
  undo(): void {
    if (this.current) this.current.cancel();
    else if (this.holding) this.holding.refuse();
    else this.steps.undo();
  }

  redo(): void {
    this.current?.cancel();
    this.holding?.refuse();
    this.steps.redo();
  }

  /**
   * Changes the present, the past and the future alike, as no step and with no unsaved mark. It is for what is no
   * edit, such as the path of a file that has moved, which Undo must not bring back.
   */
  rewrite(rewrite: Rewrite): void {
    this.current?.cancel();
    const authored = this.holding?.withoutEdits(() => this.store.findRewrites(rewrite));
    this.steps.rewrite(rewrite);
    this.holding?.rewrite(rewrite);
    const changes = this.store.rewrite(rewrite);
    this.store.log.add(authored ?? changes);
    this.store.publish(changes);
  }

  private finish(label: string, changes: ChangeSet | undefined, companion: Companion | undefined): void {
    this.current = undefined;
    if (changes) this.holding?.note(changes);
    if (!changes || this.holding) return;
    const changesContent = changes.some((table, change) => !table.transient && this.differs(table, change));
    this.steps.record(label, changes, changesContent, companion);
  }

  private differs(table: Table, { before, after }: Change): boolean {
    if (!before || !after) return before !== after;
    return !jsonEqual(before, after) && !this.savedAlike(table, before, after);
  }
}
