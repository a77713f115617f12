import { Cell, messageOf, Signal, UserError } from "../plugin/index.ts";

export type LogLevel = "info" | "warning" | "error";

export interface LogEntry {
  /** Rises with each entry. */
  readonly serial: number;
  readonly level: LogLevel;
  readonly message: string;
  /** The stack of an error that is our fault and not the user's. */
  readonly detail?: string | undefined;
}

const MOST_ENTRIES = 2000;

/** What the Console shows, and the command line prints. */
export class Log {
  readonly entries = new Cell<readonly LogEntry[]>([]);
  readonly added = new Signal<LogEntry>();
  /** Each rewrites a stack so that it names source files and not bundles. */
  readonly stackTranslators = new Set<(stack: string) => string>();
  private serial = 0;

  info(message: string): void {
    this.add("info", message);
  }

  warn(message: string): void {
    this.add("warning", message);
  }

  error(message: string): void {
    this.add("error", message);
  }

  failure(error: unknown): void {
    const unexpected = error instanceof Error && !(error instanceof UserError);
    let stack = unexpected ? error.stack : undefined;
    for (const translate of this.stackTranslators) stack &&= translate(stack);
    this.add("error", messageOf(error), stack);
  }

  clear(): void {
    this.entries.set([]);
  }

  private add(level: LogLevel, message: string, detail?: string): void {
    const entry = { serial: ++this.serial, level, message, detail };
    this.entries.set([...this.entries.value.slice(1 - MOST_ENTRIES), entry]);
    this.added.emit(entry);
  }
}
