import { messageOf, Signal, UserError } from "../plugin/index.ts";

export type LogLevel = "info" | "warning" | "error";

/** What a message or a finding is about. */
export interface Place {
  /** A file of the project. With `node`, the scene that holds it. */
  readonly path?: string | undefined;
  readonly line?: number | undefined;
  /** A node's id. With no `path`, it is looked for in the active scene. */
  readonly node?: string | undefined;
}

export interface LogEntry extends Place {
  /** Rises with each entry. A repeat keeps it. */
  readonly serial: number;
  readonly level: LogLevel;
  readonly message: string;
  /** The stack of an error that is our fault and not the user's. */
  readonly detail?: string | undefined;
  /** How often it has been logged. */
  readonly count: number;
  /** Set on what was typed at the prompt, and on the answer. */
  readonly prompt?: "input" | "output";
}

type Draft = Omit<LogEntry, "serial" | "count">;

/** For each level, so that chatter can't push out an error. */
const MOST_ENTRIES = 2000;

/** What the Console shows, and the command line prints. Logging costs the same however much it holds. */
export class Log {
  /** Fires for repeats too, and never for the prompt's own lines. */
  readonly added = new Signal<LogEntry>();
  /** Each rewrites a stack so that it names source files and not bundles. */
  readonly stackTranslators = new Set<(stack: string) => string>();
  /** Oldest first. A repeat moves its entry to the end. */
  readonly entries: Pick<Signal, "subscribe"> & { readonly value: readonly LogEntry[] };
  private readonly changed = new Signal();
  private readonly byKey = new Map<string, LogEntry>();
  private readonly keys: Record<LogLevel, Set<string>> = {
    info: new Set(),
    warning: new Set(),
    error: new Set(),
  };
  private listed: readonly LogEntry[] | undefined;
  private serial = 0;

  constructor() {
    const list = (): readonly LogEntry[] => (this.listed ??= [...this.byKey.values()]);
    this.entries = {
      subscribe: this.changed.subscribe,
      get value() {
        return list();
      },
    };
  }

  /** The number of entries of a level. Repeats count once. */
  countOf(level: LogLevel): number {
    return this.keys[level].size;
  }

  info(message: string, place?: Place): void {
    this.add({ level: "info", message }, place);
  }

  warn(message: string, place?: Place): void {
    this.add({ level: "warning", message }, place);
  }

  error(message: string, place?: Place): void {
    this.add({ level: "error", message }, place);
  }

  failure(error: unknown, place?: Place): void {
    this.add(this.draftFailure(error), place);
  }

  /** Adds a line of the prompt. These never collapse, since their order is their meaning. */
  transcribe(prompt: "input" | "output", message: string): void {
    this.store(String(this.serial), { level: "info", message, prompt });
  }

  transcribeFailure(error: unknown): void {
    this.store(String(this.serial), { ...this.draftFailure(error), prompt: "output" });
  }

  clear(): void {
    this.byKey.clear();
    for (const keys of Object.values(this.keys)) keys.clear();
    this.announce();
  }

  private draftFailure(error: unknown): Draft {
    const unexpected = error instanceof Error && !(error instanceof UserError);
    let stack = unexpected ? error.stack : undefined;
    for (const translate of this.stackTranslators) stack &&= translate(stack);
    return { level: "error", message: messageOf(error), detail: stack };
  }

  private add({ level, message, detail }: Draft, { path, line, node }: Place = {}): void {
    // A plugin's types are not checked, and anything but text would break whoever shows it.
    const text = (value: unknown): string | undefined => (value === undefined ? value : String(value));
    const draft = { level, message: String(message), detail, path: text(path), line, node: text(node) };
    this.added.emit(this.store(JSON.stringify(draft), draft));
  }

  private store(key: string, draft: Draft): LogEntry {
    const earlier = this.byKey.get(key);
    const entry = { ...draft, serial: earlier?.serial ?? ++this.serial, count: (earlier?.count ?? 0) + 1 };
    const keys = this.keys[draft.level];
    const forget = (gone: string): boolean => keys.delete(gone) && this.byKey.delete(gone);
    forget(key);
    if (keys.size >= MOST_ENTRIES) forget(keys.values().next().value as string);
    keys.add(key);
    this.byKey.set(key, entry);
    this.announce();
    return entry;
  }

  private announce(): void {
    this.listed = undefined;
    this.changed.emit();
  }
}
