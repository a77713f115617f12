import { type AssetReference, assetKey } from "../document/index.ts";
import { type Dispose, messageOf, Signal, UserError } from "../plugin/index.ts";
import type { AssetState } from "../scene/index.ts";
import type { AssetIds } from "./asset-ids.ts";
import type { FileEntry, FileSystem } from "./file-system.ts";
import { fileNameOf } from "./paths.ts";
import type { PendingWork } from "./pending-work.ts";

export interface FileLoader<T> {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly suffixes: readonly string[];
  /** Throws a UserError that names the file and the cause. */
  load(path: string, files: FileSystem): Promise<T>;
}

export interface LibrarySources {
  readonly files: FileSystem;
  readonly ids: AssetIds;
  readonly work: PendingWork;
  listing(): ReadonlyMap<string, FileEntry>;
}

const LOADING = { status: "loading" } as const;

/** Loads each file of one kind once, for all the scenes of a project. */
export class AssetLibrary<T> {
  /** Fires with the message when an asset turns out to be missing or broken. */
  readonly failed = new Signal<string>();
  private readonly changed = new Signal<string>();
  private readonly entries = new Map<string, { reference: AssetReference; state: AssetState<T> }>();
  private readonly byPath = new Map<string, { stamp: string; loader: object; content: Promise<T> }>();

  /** `use` ends the message for a file that has no loader: "… is not a kind of file that". */
  constructor(
    private readonly sources: LibrarySources,
    private readonly loaderFor: (path: string) => FileLoader<T> | undefined,
    private readonly use: string,
  ) {}

  stateOf(reference: AssetReference): AssetState<T> {
    const key = assetKey(reference);
    const entry = this.entries.get(key);
    if (entry) return entry.state;
    this.entries.set(key, { reference, state: LOADING });
    this.settle(reference);
    return LOADING;
  }

  onChange(listener: (key: string) => void): Dispose {
    return this.changed.subscribe(listener);
  }

  /** Looks again at every reference, after the listing or the loaders have changed. Unchanged files are not read again. */
  recheck(): void {
    for (const { reference } of this.entries.values()) this.settle(reference);
  }

  /** Rejects with a UserError that names the file and the cause. */
  load(path: string): Promise<T> {
    const { files, listing } = this.sources;
    const entry = listing().get(path);
    const stamp = `${entry?.size}:${entry?.modified}`;
    const cached = this.byPath.get(path);
    const loader = this.loaderFor(path);
    if (cached?.stamp === stamp && cached.loader === loader) return cached.content;

    if (!loader) return Promise.reject(new UserError(`${path} is not a kind of file that ${this.use}.`));
    const content = loader.load(path, files);
    this.byPath.set(path, { stamp, loader, content });
    // A failure may lie in a side file, which the stamp does not cover, so it is tried again next time.
    content.catch(() => this.byPath.get(path)?.content === content && this.byPath.delete(path));
    return content;
  }

  private settle(reference: AssetReference): void {
    const name = reference.path ?? `The asset "${reference.asset}"`;
    void this.sources.work.run(`Loading ${fileNameOf(name)}`, async () => {
      try {
        const path = await this.sources.ids.resolve(reference);
        if (path === undefined) throw new UserError(`${name} is missing. Put it back or import it again.`);
        this.setState(reference, { status: "ready", content: await this.load(path) });
      } catch (error) {
        const message = error instanceof UserError ? error.message : `${name}: ${messageOf(error)}`;
        this.setState(reference, { status: "failed", message });
      }
    });
  }

  private setState(reference: AssetReference, state: AssetState<T>): void {
    const key = assetKey(reference);
    const old = this.entries.get(key)?.state;
    if (old?.status === "ready" && state.status === "ready" && old.content === state.content) return;
    if (old?.status === "failed" && state.status === "failed" && old.message === state.message) return;
    this.entries.set(key, { reference, state });
    this.changed.emit(key);
    if (state.status === "failed") this.failed.emit(state.message);
  }
}
