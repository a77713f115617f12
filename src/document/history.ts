import { Signal } from "../plugin/index.ts";
import type { Change, ChangeSet } from "./changes.ts";
import type { RecordStore, Rewrite } from "./record-store.ts";

interface Step {
  readonly label: string;
  /** Reverting these crosses the step, in whichever direction it is next taken. */
  readonly changes: ChangeSet;
  /** The revision on the far side of the step. Undefined if the step changes nothing that is saved. */
  readonly revision: number | undefined;
  readonly companion?: Companion | undefined;
}

/** What a step did to another document. Each throws, before it changes anything, if it can't be done now. */
export interface Companion {
  undo(): void;
  redo(): void;
  /** Puts the records that it remembers through `rewrite`, as the history's own are. */
  rewrite(rewrite: Rewrite): void;
}

export function rewriteChange({ id, before, after }: Change, rewrite: Rewrite): Change {
  return { id, before: before && rewrite(before), after: after && rewrite(after) };
}

/** A state that Undo or Redo can reach. */
export interface HistoryState {
  /** The step that led to it. Undefined for the first state. */
  readonly label: string | undefined;
  readonly revision: number;
}

/** The undo and redo stacks of one document. */
export class History {
  readonly changed = new Signal();
  private readonly done: Step[] = [];
  private undone: Step[] = [];
  private current = 0;
  private latest = 0;

  constructor(private readonly store: RecordStore) {}

  /** Names the saved content's state. Undoing back to a state gives its revision again. */
  get revision(): number {
    return this.current;
  }

  /** The steps that Undo would take back, oldest first. */
  get labels(): string[] {
    return this.done.map((step) => step.label);
  }

  /** How many steps are done, which is the index of the present in `states`. */
  get position(): number {
    return this.done.length;
  }

  /** Past, present and future, oldest first. */
  get states(): HistoryState[] {
    const states: HistoryState[] = [];
    let revision = this.current;
    for (const step of this.done.toReversed()) {
      states.push({ label: step.label, revision });
      revision = step.revision ?? revision;
    }
    states.push({ label: undefined, revision });
    states.reverse();
    revision = this.current;
    for (const step of this.undone.toReversed()) {
      revision = step.revision ?? revision;
      states.push({ label: step.label, revision });
    }
    return states;
  }

  get undoLabel(): string | undefined {
    return this.done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.undone.at(-1)?.label;
  }

  record(label: string, changes: ChangeSet, changesContent: boolean, companion?: Companion): void {
    this.store.log.add(changes);
    this.done.push({ label, changes, companion, revision: changesContent ? this.current : undefined });
    if (changesContent) {
      this.current = ++this.latest;
      this.undone = [];
    }
    // An undone edit stays on offer, but the selections that were undone on the way to it have been overtaken.
    while (this.undone.length > 0 && this.undone.at(-1)?.revision === undefined) this.undone.pop();
    this.changed.emit();
  }

  /** Puts the records of every step through `rewrite`. */
  rewrite(rewrite: Rewrite): void {
    for (const { changes, companion } of [...this.done, ...this.undone]) {
      companion?.rewrite(rewrite);
      for (const [table, list] of changes.byTable()) {
        changes.set(
          table,
          list.map((change) => rewriteChange(change, rewrite)),
        );
      }
    }
  }

  undo(): void {
    this.done.at(-1)?.companion?.undo();
    this.cross(this.done, this.undone);
  }

  redo(): void {
    this.undone.at(-1)?.companion?.redo();
    this.cross(this.undone, this.done);
  }

  private cross(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    const changes = this.store.revert(step.changes);
    this.store.log.add(changes);
    to.push({ ...step, changes, revision: step.revision === undefined ? undefined : this.current });
    this.current = step.revision ?? this.current;
    this.store.publish(changes);
    this.changed.emit();
  }
}
