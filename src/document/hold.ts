import { UserError } from "../plugin/index.ts";
import { ChangeSet } from "./changes.ts";
import { rewriteChange } from "./history.ts";
import type { RecordStore, Rewrite } from "./record-store.ts";

export interface HoldOptions {
  /** What to tell someone whose edit or undo is refused. */
  readonly reason: string;
  /** Lets edits through, to be dropped when the hold ends. */
  readonly dropsEdits: boolean;
}

/** A time in which nothing reaches a document's history, as while its scene is running. */
export class Hold {
  private readonly dropped: ChangeSet[] = [];

  constructor(
    readonly options: HoldOptions,
    private readonly store: RecordStore,
  ) {}

  refuse(): never {
    throw new UserError(`${this.options.reason}.`);
  }

  check(changes: ChangeSet): void {
    if (!this.options.dropsEdits && changes.some((table) => !table.transient)) this.refuse();
  }

  /** What is selected meanwhile stays selected. */
  note(changes: ChangeSet): void {
    const content = new ChangeSet();
    for (const [table, list] of changes.byTable()) if (!table.transient) content.set(table, list);
    if (!content.isEmpty) this.dropped.push(content);
  }

  /** Reads the records as they will be when it ends. Nobody is told of the excursion. */
  withoutEdits<R>(read: () => R): R {
    const reverted = this.dropped.toReversed().map((changes) => this.store.revert(changes));
    try {
      return read();
    } finally {
      for (const changes of reverted.reverse()) this.store.revert(changes);
    }
  }

  /** Dropping an edit must not bring back the old path of a file that has moved since. */
  rewrite(rewrite: Rewrite): void {
    for (const changes of this.dropped)
      for (const [table, list] of changes.byTable())
        changes.set(
          table,
          list.map((change) => rewriteChange(change, rewrite)),
        );
  }

  dropEdits(): void {
    for (const changes of this.dropped.splice(0).reverse()) this.store.publish(this.store.revert(changes));
  }
}
