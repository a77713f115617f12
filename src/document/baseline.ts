import { type Change, ChangeSet, type Table } from "./changes.ts";

interface Link {
  next?: Link & { readonly tables: readonly (readonly [Table, readonly Change[]])[] };
}

/** The committed changes of a document. It holds only its end: what no baseline still needs is garbage. */
export class ChangeLog {
  private last: Link = {};

  add(changes: ChangeSet): void {
    const tables = [...changes.byTable()].filter(([table]) => !table.transient);
    if (tables.length === 0) return;
    this.last.next = { tables };
    this.last = this.last.next;
  }

  baseline(head: ChangeSet | undefined): Baseline {
    return new Baseline(this.last, head);
  }
}

/**
 * An earlier state of a document, such as what its file holds. It is kept as the records that have changed since, so
 * it takes no memory while nothing has, and no time while a gesture is under way.
 */
export class Baseline {
  private readonly net = new Map<Table, Map<string, Change>>();

  constructor(
    private seen: Link,
    head: ChangeSet | undefined,
  ) {
    for (const [table, list] of head?.byTable() ?? []) this.takeIn(table, list);
  }

  /** From that state to the last committed one. */
  changes(): ChangeSet {
    for (let link = this.seen.next; link; link = link.next) {
      for (const [table, list] of link.tables) this.takeIn(table, list);
      this.seen = link;
    }
    const changes = new ChangeSet();
    for (const [table, byId] of this.net) changes.set(table, [...byId.values()]);
    return changes;
  }

  private takeIn(table: Table, list: readonly Change[]): void {
    const byId = this.net.get(table) ?? new Map<string, Change>();
    this.net.set(table, byId);
    for (const change of list) {
      const [{ id, after }, earlier] = [change, byId.get(change.id)];
      if (!earlier) byId.set(id, change);
      else if (earlier.before === after) byId.delete(id);
      else byId.set(id, { id, before: earlier.before, after });
    }
  }
}
