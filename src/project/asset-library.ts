import { type AssetReference, assetKey, type Fields } from "../document/index.ts";
import { type Dispose, messageOf, type Registry, Signal, UserError } from "../plugin/index.ts";
import type { AssetState } from "../scene/index.ts";
import type { AssetIds } from "./asset-ids.ts";
import type { FileEntry, FileSystem } from "./file-system.ts";
import { fileNameOf } from "./paths.ts";
import type { PendingWork } from "./pending-work.ts";
import { spellingIn } from "./spellings.ts";

export interface LoadContext {
  readonly registry: Registry;
  /** For the file's sidecar. */
  readonly ids: AssetIds;
  /** For showing the progress of a slow load. */
  readonly work: PendingWork;
}

export interface FileLoader<T> {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly suffixes: readonly string[];
  /** What a person can set for each file. `readImportSettings` gives the values. */
  readonly settings?: Fields;
  /**
   * Throws a UserError that names the file and the cause. It runs again when any file that it read through
   * `files` changes.
   */
  load(path: string, files: FileSystem, context: LoadContext): Promise<T>;
}

export interface LibrarySources extends LoadContext {
  readonly files: FileSystem;
  listing(): ReadonlyMap<string, FileEntry>;
}

interface Entry<T> {
  readonly reference: AssetReference;
  state: AssetState<T>;
  /** Where the reference led when it was last resolved. */
  path?: string | undefined;
  /** For whatever still holds the reference as it was before its file moved. */
  movedTo?: AssetReference;
  /** Rises with each look, so that a slow answer can't replace a later one. */
  serial: number;
}

interface Loaded<T> {
  /** Of each file that the loader read or looked for. */
  readonly stamps: Map<string, string>;
  readonly loader: object;
  readonly content: Promise<T>;
}

const LOADING = { status: "loading" } as const;

/** Loads each file of one kind once, for all the scenes of a project. */
export class AssetLibrary<T> {
  /** Fires with the message when an asset turns out to be missing or broken. */
  readonly failed = new Signal<string>();
  private readonly changed = new Signal<string>();
  private readonly entries = new Map<string, Entry<T>>();
  private readonly byPath = new Map<string, Loaded<T>>();
  private readonly live = new Map<string, () => T>();

  /** `use` ends the message for a file that has no loader: "… is not a kind of file that". */
  constructor(
    private readonly sources: LibrarySources,
    private readonly loaderFor: (path: string) => FileLoader<T> | undefined,
    private readonly use: string,
  ) {}

  stateOf(reference: AssetReference): AssetState<T> {
    const key = assetKey(reference);
    const known = this.entries.get(key);
    if (known) return known.state;
    const entry: Entry<T> = { reference, state: LOADING, serial: 0 };
    this.entries.set(key, entry);
    this.settle(entry);
    return LOADING;
  }

  onChange(listener: (key: string) => void): Dispose {
    return this.changed.subscribe(listener);
  }

  /** Looks again at every reference, after the listing or the loaders have changed. Unchanged files are not read. */
  recheck(): void {
    for (const entry of this.entries.values()) this.settle(entry);
  }

  /** Reads a file again even though it looks unchanged. */
  reload(path: string): void {
    this.byPath.delete(path);
    for (const entry of this.entries.values()) if (entry.path === path) this.settle(entry);
  }

  /**
   * Lets an open document stand in for its file, so that its unsaved edits show wherever it is used. Call it
   * again after each change, and with undefined to go back to the file. `content` is called only if it is needed.
   */
  standIn(path: string, content: (() => T) | undefined): void {
    if (content) this.live.set(path, content);
    // The file may have been written since it was last listed.
    else if (this.live.delete(path)) this.byPath.delete(path);
    for (const entry of [...this.entries.values()].filter((one) => one.path === path)) {
      entry.serial++;
      if (content) this.setState(entry, { status: "ready", content: content() });
      else this.settle(entry);
    }
  }

  /** Gives the references to files that have moved their states under their new paths, so that nothing blinks. */
  followMoves(follow: (reference: AssetReference) => AssetReference): void {
    for (const entry of [...this.entries.values()]) {
      const before = entry.movedTo ?? entry.reference;
      const reference = follow(before);
      if (reference === before) continue;
      entry.movedTo = reference;
      const key = assetKey(reference);
      if (!this.entries.has(key)) this.entries.set(key, { reference, state: entry.state, serial: 0 });
    }
  }

  /** Rejects with a UserError that names the file and the cause. `saved` passes over any unsaved edits. */
  load(path: string, { saved = false } = {}): Promise<T> {
    const live = !saved && this.live.get(path);
    if (live) return Promise.resolve(live());
    const cached = this.byPath.get(path);
    const loader = this.loaderFor(path);
    const isFresh = cached && [...cached.stamps].every(([read, stamp]) => stamp === this.stampOf(read));
    if (isFresh && cached.loader === loader) return cached.content;

    if (!loader) return Promise.reject(new UserError(`${path} is not a kind of file that ${this.use}.`));
    const stamps = new Map([[path, this.stampOf(path)]]);
    const content = loader.load(path, this.noting(stamps), this.sources);
    this.byPath.set(path, { stamps, loader, content });
    // What was missing may arrive under a name that the loader never asked for, so a failure is tried again.
    content.catch(() => this.byPath.get(path)?.content === content && this.byPath.delete(path));
    return content;
  }

  /** Forgets a file's content, unless a reference leads to it. */
  release(path: string): void {
    if (![...this.entries.values()].some((entry) => entry.path === path)) this.byPath.delete(path);
  }

  /** The files that the last load of a path read, itself included. */
  filesRead(path: string): string[] {
    return [...(this.byPath.get(path)?.stamps.keys() ?? [])];
  }

  private stampOf(path: string): string {
    const listing = this.sources.listing();
    const entry = listing.get(spellingIn(listing, path));
    return `${entry?.size}:${entry?.modified}`;
  }

  private noting(stamps: Map<string, string>): FileSystem {
    const { files, listing } = this.sources;
    return {
      list: async () => [...listing().values()],
      read: (path) => {
        stamps.set(path, this.stampOf(path));
        return files.read(spellingIn(listing(), path));
      },
      write: (path, bytes, expect) => files.write(path, bytes, expect),
      move: (from, to) => files.move(from, to),
    };
  }

  private settle(entry: Entry<T>): void {
    const { reference } = entry;
    const name = reference.path ?? `The asset "${reference.asset}"`;
    const serial = ++entry.serial;
    const finish = (state: AssetState<T>): void =>
      void (entry.serial === serial && this.setState(entry, state));
    this.sources.work.load(fileNameOf(name), async () => {
      try {
        const { ids } = this.sources;
        const path = (await ids.resolve(reference)) ?? (entry.movedTo && (await ids.resolve(entry.movedTo)));
        if (entry.serial === serial) entry.path = path;
        if (path === undefined) throw new UserError(`${name} is missing. Put it back or import it again.`);
        finish({ status: "ready", content: await this.load(path) });
      } catch (error) {
        finish({
          status: "failed",
          message: error instanceof UserError ? error.message : `${name}: ${messageOf(error)}`,
        });
      }
    });
  }

  private setState(entry: Entry<T>, state: AssetState<T>): void {
    const old = entry.state;
    if (old.status === "ready" && state.status === "ready" && old.content === state.content) return;
    if (old.status === "failed" && state.status === "failed" && old.message === state.message) return;
    entry.state = state;
    this.changed.emit(assetKey(entry.reference));
    if (state.status === "failed") this.failed.emit(state.message);
  }
}
