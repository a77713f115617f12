import type { Change, DocumentRecord } from "./changes.ts";
import { writeRecord } from "./record-store.ts";

type State = DocumentRecord | undefined;

/** One record's states: when the transaction began, when it was last published, and now. */
interface Edit {
  readonly id: string;
  readonly original: State;
  published: State;
  current: State;
  pending: boolean;
  /** True while the table does not hold `current`. */
  unstored: boolean;
}

/**
 * What one transaction has done to one table. An entry lasts for the whole of a drag, and is reused each frame.
 * Writes reach the table itself only when it is next read: in a large scene, finding each record's place in
 * it was a fifth of a drag's cost, and during a drag nothing looks.
 */
export class TableEdits {
  private readonly edits = new Map<string, Edit>();
  private pending: Edit[] = [];
  private unstored: Edit[] = [];

  constructor(private readonly records: Map<string, DocumentRecord>) {}

  write(id: string, record: State): void {
    let edit = this.edits.get(id);
    if (!edit) {
      const original = this.records.get(id);
      edit = { id, original, published: original, current: original, pending: false, unstored: false };
      this.edits.set(id, edit);
    }
    if (!edit.pending) this.pending.push(edit);
    if (!edit.unstored) this.unstored.push(edit);
    edit.pending = edit.unstored = true;
    edit.current = record;
  }

  read(id: string): State {
    const edit = this.edits.get(id);
    return edit ? edit.current : this.records.get(id);
  }

  /** Brings the table up to date. */
  store(): void {
    for (const edit of this.unstored) {
      writeRecord(this.records, edit.id, edit.current);
      edit.unstored = false;
    }
    this.unstored = [];
  }

  /** Writes each record back as it was when the transaction began. */
  writeOriginals(): void {
    for (const { id, original, current } of this.edits.values())
      if (current !== original) this.write(id, original);
  }

  /** The writes that have not been published. */
  unpublished(): Change[] {
    const changes: Change[] = [];
    for (const { id, published, current } of this.pending) {
      if (published !== current) changes.push({ id, before: published, after: current });
    }
    return changes;
  }

  /** Counts those writes as published, or takes them back. */
  settle(keep: boolean): void {
    for (const edit of this.pending) {
      if (keep) edit.published = edit.current;
      else this.write(edit.id, edit.published);
      edit.pending = false;
    }
    this.pending = [];
  }

  net(): Change[] {
    const changed = [...this.edits.values()].filter(({ original, current }) => original !== current);
    return changed.map(({ id, original, current }) => ({ id, before: original, after: current }));
  }
}
