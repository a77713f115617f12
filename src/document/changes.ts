import type { JsonObject } from "./json.ts";

/** Records are immutable: an edit puts a new one under the same id. */
export type DocumentRecord = JsonObject & { readonly id: string };

/** Names one kind of record and gives it a type. */
export interface Table<T extends DocumentRecord = DocumentRecord> {
  readonly name: string;
  /** Undone with the rest but never saved, as the selection is. Changing it leaves redo in place. */
  readonly transient: boolean;
  /** Never set. It only carries the type. */
  readonly record?: T;
}

export function defineTable<T extends DocumentRecord>(name: string, { transient = false } = {}): Table<T> {
  return { name, transient };
}

/** `before` is undefined for a record that was added, and `after` for one that was removed. */
export interface Change<T extends DocumentRecord = DocumentRecord> {
  readonly id: string;
  readonly before: T | undefined;
  readonly after: T | undefined;
}

type OpenChange = { id: string; before: DocumentRecord | undefined; after: DocumentRecord | undefined };

/** The first and the last state of each record that was touched. */
export class ChangeSet {
  private readonly tables = new Map<Table, Map<string, OpenChange>>();

  get isEmpty(): boolean {
    return this.tables.size === 0;
  }

  note(
    table: Table,
    id: string,
    before: DocumentRecord | undefined,
    after: DocumentRecord | undefined,
  ): void {
    let changes = this.tables.get(table);
    if (!changes) {
      changes = new Map();
      this.tables.set(table, changes);
    }
    const known = changes.get(id);
    if (known) known.after = after;
    else changes.set(id, { id, before, after });
  }

  touches(table: Table, id?: string): boolean {
    const changes = this.tables.get(table);
    return changes !== undefined && (id === undefined || changes.has(id));
  }

  of<T extends DocumentRecord>(table: Table<T>): Iterable<Change<T>> {
    return (this.tables.get(table)?.values() ?? []) as Iterable<Change<T>>;
  }

  forEach(visit: (table: Table, change: Change) => void): void {
    for (const [table, changes] of this.tables) for (const change of changes.values()) visit(table, change);
  }

  some(test: (table: Table, change: Change) => boolean): boolean {
    for (const [table, changes] of this.tables) {
      for (const change of changes.values()) if (test(table, change)) return true;
    }
    return false;
  }
}
