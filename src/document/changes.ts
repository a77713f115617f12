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

/** The first and the last state of each record that was touched. No record is in it twice. */
export class ChangeSet {
  private readonly tables = new Map<Table, readonly Change[]>();

  get isEmpty(): boolean {
    return this.tables.size === 0;
  }

  set(table: Table, changes: readonly Change[]): void {
    if (changes.length > 0) this.tables.set(table, changes);
  }

  touches(table: Table): boolean {
    return this.tables.has(table);
  }

  of<T extends DocumentRecord>(table: Table<T>): readonly Change<T>[] {
    return (this.tables.get(table) ?? []) as readonly Change<T>[];
  }

  byTable(): Iterable<[Table, readonly Change[]]> {
    return this.tables;
  }

  some(test: (table: Table, change: Change) => boolean): boolean {
    return [...this.tables].some(([table, changes]) => changes.some((change) => test(table, change)));
  }
}
