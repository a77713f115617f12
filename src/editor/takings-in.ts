import type { Baseline, Companion } from "../document/index.ts";

/** What was found in a tab's file in place of the version that the tab descends from. */
export interface Rival {
  readonly kind: "changed" | "unreadable" | "deleted";
  readonly version: string | undefined;
}

/** What a tab's file held when the tab last read or wrote it. */
export interface Ancestor {
  /** The version that it had then. A change that is no edit, such as a path in it, may have given it another since. */
  readonly origin: string;
  /** Its records, which are the base of a merge. */
  readonly baseline: Baseline;
  /** The names of its side files. */
  readonly blocks: ReadonlySet<string>;
}

/** How a tab stands to its file. */
export interface Standing {
  readonly ancestor: Ancestor;
  readonly version: string | undefined;
  readonly id: string | undefined;
  readonly savedRevision: number | undefined;
  readonly rival: Rival | undefined;
}

interface Taking {
  readonly taken: string;
  readonly before: Standing;
  after?: Standing | undefined;
}

/** Each may hold all the records of a scene. Undoing further leaves the rival in place, so a save still asks. */
const MOST_REMEMBERED = 3;

/**
 * The steps that brought someone else's changes into a tab. Once one is undone the scene lacks those changes again,
 * and a save must not pass over them, so the tab goes back to the version that it descended from before.
 */
export class TakingsIn {
  private readonly remembered = new Map<symbol, Taking>();

  constructor(
    private readonly read: () => Standing,
    private readonly write: (standing: Standing) => void,
  ) {}

  /** For the step that takes in a version of the file. */
  companionFor(taken: string): Companion {
    const key = Symbol();
    this.remembered.set(key, { taken, before: this.read() });
    for (const old of [...this.remembered.keys()].slice(0, -MOST_REMEMBERED)) this.remembered.delete(old);
    return { undo: () => this.undo(key), redo: () => this.redo(key), rewrite: () => undefined };
  }

  /** After a save the file is the tab's own, and the steps are like any others. */
  forget(): void {
    this.remembered.clear();
  }

  private undo(key: symbol): void {
    const taking = this.remembered.get(key);
    const now = this.read();
    if (!taking) return;
    taking.after = now.ancestor.origin === taking.taken ? now : undefined;
    const rival = now.rival ?? { kind: "changed", version: now.version };
    if (taking.after) this.write({ ...taking.before, rival });
  }

  private redo(key: symbol): void {
    const { before, after } = this.remembered.get(key) ?? {};
    const { ancestor, rival } = this.read();
    if (after && ancestor === before?.ancestor)
      this.write({ ...after, rival: rival?.version === after.version ? undefined : rival });
  }
}
