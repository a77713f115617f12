import type { SettingsStore } from "./settings.ts";

export interface Choice<T extends string> {
  readonly id: T;
  readonly label: string;
  /** The primary choice has the focus. A dangerous one loses data. */
  readonly tone?: "primary" | "danger";
}

/** Questions for a person. Each gives undefined if they dismiss it. */
export interface Dialogs {
  choose<T extends string>(question: {
    readonly title: string;
    readonly message: string;
    readonly choices: readonly Choice<T>[];
  }): Promise<T | undefined>;
  askText(question: {
    readonly title: string;
    readonly label: string;
    readonly initial: string;
    readonly confirm: string;
    /** Says what is wrong with the text, or gives undefined. */
    check?(text: string): string | undefined;
  }): Promise<string | undefined>;
  pick(question: {
    readonly title: string;
    readonly items: readonly string[];
    readonly empty: string;
  }): Promise<string | undefined>;
  /** Hands a file to the person, as a download. */
  offerFile(name: string, bytes: Uint8Array<ArrayBuffer>): void;
}

export interface Clipboard {
  read(): Promise<string | undefined>;
  write(text: string): void;
}

/** What the surroundings offer. A command line offers nothing. */
export interface Host {
  readonly dialogs?: Dialogs;
  readonly clipboard?: Clipboard;
  readonly settings?: SettingsStore;
}

export function createMemoryClipboard(): Clipboard {
  let held: string | undefined;
  return {
    read: async () => held,
    write: (text) => {
      held = text;
    },
  };
}
