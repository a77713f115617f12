import type { Cell, Dispose, Signal } from "../plugin/index.ts";
import type { FileSystem } from "../project/index.ts";
import type { Report, ScriptBundle, WorldLink } from "../simulation/index.ts";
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

/** The code of one plugin of the project, or why there is none. */
export type PluginBundle = {
  /** Its folder's or its package's name. */
  readonly name: string;
  /** The project's files that it was made from. */
  readonly inputs: readonly string[];
} & (
  | { readonly error: string }
  | {
      /** Evaluates to a function of `require` and `module`, which exports the list of its entries. */
      readonly code: string;
      /** From `code` back to the project's paths. */
      readonly sourceMap: string;
      readonly css: string;
    }
);

/** The project's scripts, bundled and not yet run. */
export interface ScriptBuild {
  /** Of those that could be built. */
  readonly bundle: ScriptBundle | undefined;
  /** By script file, why the others could not. */
  readonly errors: Readonly<Record<string, Report>>;
  /** The project's files that the bundle was made from. */
  readonly inputs: readonly string[];
}

/** Where scenes run. */
export interface Worlds {
  open(files: FileSystem): WorldLink;
  /** Resolves when it is time for another frame. */
  nextFrame(): Promise<void>;
  /** Plays a scene file in a page of its own. */
  playApart?(path: string): void;
}

/** How the project's own code is reached. */
export interface ProjectCode {
  bundles(): Promise<readonly PluginBundle[]>;
  /** The plugins' runtime entries alone, for a running world. */
  runtimeBundles?(): Promise<readonly PluginBundle[]>;
  scripts?(): Promise<ScriptBuild>;
  /** The editor's own copies of what plugins import and must not bundle, by module name. */
  sharedModules(): Promise<Readonly<Record<string, object>>>;
  addStyle?(css: string): Dispose;
  /** The names of the plugins that are left out because nobody has trusted the folder. */
  readonly withheld?: Cell<readonly string[]>;
  /** Asks a person, and gives true if they trust it. */
  askToTrust?(): Promise<boolean>;
}

/** Starts a program of the person's choice on a file, or on the whole project. */
export interface ExternalEditor {
  open(path: string | undefined, line: number): Promise<void>;
  /** Where the choice is stored, for people to read. */
  readonly settingsFile: string;
}

/** A file of unsaved work that this page keeps up to date. What it is given is written in order, as soon as it can be. */
export interface Journal {
  replace(parts: readonly Uint8Array[]): void;
  append(parts: readonly Uint8Array[]): void;
  remove(): void;
}

export interface AbandonedJournal {
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly modified: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Where unsaved work outlives the page. */
export interface Journals {
  /** `lost` is called if its file has gone, and it must then be replaced. */
  create(lost: () => void): Journal;
  /** Those of pages that are no longer open. */
  abandoned(): Promise<AbandonedJournal[]>;
  /** Ends an abandoned one, once all that was journalled before now is safe. */
  retire(name: string, to: "nowhere" | "trash"): void;
  /** Fires when the page may be about to close. What is journalled in answer is still kept. */
  readonly closing: Pick<Signal, "subscribe">;
  /** Why they can't be written now. */
  readonly problem: Cell<string | undefined>;
}

/** What the surroundings offer. A command line offers little. */
export interface Host {
  readonly dialogs?: Dialogs;
  readonly clipboard?: Clipboard;
  readonly settings?: SettingsStore;
  /** Absent in safe mode. */
  readonly code?: ProjectCode | undefined;
  readonly worlds?: Worlds;
  readonly journals?: Journals;
  /** While the project's files can't be reached, it says why and what to do. */
  readonly outage?: Cell<string | undefined>;
  readonly externalEditor?: ExternalEditor;
  /** Gives the paths that anyone changed on disk, once the listing shows it. "" stands for any. */
  readonly filesChanged?: Pick<Signal<readonly string[]>, "subscribe">;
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
