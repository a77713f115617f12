import type { Companion } from "../document/index.ts";
import type { FileContent } from "../project/index.ts";

/** What was found in a tab's file in place of the version that the tab descends from. */
export interface Rival {
  readonly kind: "changed" | "unreadable" | "deleted";
  readonly version: string | undefined;
}

/** How a tab stands to its file. */
export interface Standing {
  readonly file: FileContent;
  readonly id: string | undefined;
  readonly savedRevision: number | undefined;
  readonly rival: Rival | undefined;
}

interface Taking {
  readonly taken: FileContent;
  readonly before: Standing;
  after?: Standing | undefined;
}

/** Each holds a whole file. Undoing further leaves the rival in place, so a save still asks. */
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

  companionFor(taken: FileContent): Companion {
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
    taking.after = now.file.bytes === taking.taken.bytes ? now : undefined;
    const rival = now.rival ?? { kind: "changed", version: now.file.version };
    if (taking.after) this.write({ ...taking.before, rival });
  }

  private redo(key: symbol): void {
    const { before, after } = this.remembered.get(key) ?? {};
    const { file, rival } = this.read();
    if (after && file.bytes === before?.file.bytes)
      this.write({ ...after, rival: rival?.version === after.file.version ? undefined : rival });
  }
}
