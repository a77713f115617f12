import { decodeText, jsonEqual } from "../document/index.ts";
import { Cell, messageOf, type Registry, Signal, takingTurns } from "../plugin/index.ts";
import type { Template } from "../scene/index.ts";
import { AssetIds } from "./asset-ids.ts";
import { AssetLibrary } from "./asset-library.ts";
import { Assets, assetLoaders } from "./asset-loaders.ts";
import { BlockStore } from "./block-store.ts";
import { detectMoves } from "./detect-moves.ts";
import type { FileEntry, FileSystem } from "./file-system.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { followReference, type Moves } from "./moved-paths.ts";
import { MANIFEST_FILE, normalisePath } from "./paths.ts";
import { PendingWork } from "./pending-work.ts";
import { findTemplateLoader, templateLoaders } from "./placers.ts";
import { spellingIn } from "./spellings.ts";

type Listing = ReadonlyMap<string, FileEntry>;

export interface Rewritten {
  readonly path: string;
  /** Its versions. */
  readonly before: string;
  readonly after: string;
  /** Set if it was given another id. */
  readonly id?: string | undefined;
}

/** A folder of scenes and assets. */
export class Project {
  /** The files by path, as of the last `refresh`. */
  readonly listing = new Cell<Listing>(new Map());
  readonly manifestChanged = new Signal();
  /** Fires when files have moved, whoever moved them, before the listing shows it. */
  readonly moved = new Signal<Moves>();
  /** Fires when `rewrite` has changed a file, so that whoever has it open can follow. */
  readonly rewritten = new Signal<Rewritten>();
  readonly reloaded = new Signal<string>();
  readonly work = new PendingWork();
  readonly ids: AssetIds;
  /** The files that instances place. */
  readonly templates: AssetLibrary<Template>;
  /** The files that components refer to. */
  readonly assets: Assets;
  readonly blocks: BlockStore;
  private shown: Manifest;
  private readonly inTurn = takingTurns();

  private constructor(
    readonly registry: Registry,
    readonly files: FileSystem,
    private current: Manifest,
  ) {
    this.shown = current;
    const listing = (): Listing => this.listing.value;
    this.ids = new AssetIds(registry, files, listing);
    const sources = { registry, files, ids: this.ids, work: this.work, listing };
    this.templates = new AssetLibrary(sources, (path) => findTemplateLoader(registry, path), "can be placed");
    this.blocks = new BlockStore(files, this.work);
    this.assets = new Assets(registry, sources, this.blocks);
    registry.onChange(templateLoaders, () => this.templates.recheck());
    registry.onChange(assetLoaders, () => this.recheckAssets());
  }

  /** As of the last `refresh` that could read it. */
  get manifest(): Manifest {
    const { entry, scenes } = this.current;
    const spelt = {
      entry: entry && spellingIn(this.listing.value, entry),
      scenes: scenes.map((path) => spellingIn(this.listing.value, path)),
    };
    // It is the same object until it changes, so that whoever shows it can tell.
    if (!jsonEqual(spelt, { entry: this.shown.entry, scenes: this.shown.scenes }))
      this.shown = { ...this.current, ...spelt };
    return this.shown;
  }

  /** A path that a person wrote, in the project's form and spelt as its file is. */
  pathOf(written: string): string {
    return spellingIn(this.listing.value, normalisePath(written));
  }

  static async open(registry: Registry, files: FileSystem): Promise<Project> {
    const project = new Project(registry, files, await readManifest(files));
    await project.refresh();
    return project;
  }

  /** Lists the folder again. Placed assets that appeared, changed, moved or went away follow. */
  refresh(): Promise<void> {
    return this.rearrange("Reading the project", async () => undefined);
  }

  /**
   * Runs work that moves files, and then refreshes. No listing is taken meanwhile, so none sees half of it. The
   * work notes each move in `moves`, and must not itself wait for a refresh.
   */
  rearrange(title: string, work: (moves: Map<string, string>) => Promise<void>): Promise<void> {
    return this.work.run(title, () =>
      this.inTurn(async () => {
        const moves = new Map<string, string>();
        try {
          await work(moves);
        } finally {
          await this.takeListing(moves);
        }
      }),
    );
  }

  /** Makes a small change to a text file that is no edit of its content, such as a path or an id in it. */
  async rewrite(path: string, change: (text: string) => string, id?: string): Promise<void> {
    const file = await this.files.read(path);
    if (!file) return;
    const text = decodeText(file.bytes, path);
    const changed = change(text);
    if (changed === text) return;
    const after = await this.files.write(path, new TextEncoder().encode(changed), file);
    this.rewritten.emit({ path, before: file.version, after, id });
  }

  private async takeListing(known: Moves): Promise<void> {
    const entries = await this.files.list();
    const earlier = this.listing.value;
    if (sameFiles(earlier, entries)) return;
    const listing = new Map(entries.map((entry) => [entry.path, entry]));
    const moves = new Map([...detectMoves(earlier, listing), ...known]);
    if (moves.size > 0) {
      const libraries = [this.templates, ...this.assets.all];
      for (const library of libraries) library.followMoves((reference) => followReference(reference, moves));
      this.moved.emit(moves);
    }
    this.listing.set(listing);
    this.recheck();
    const now = listing.get(MANIFEST_FILE);
    if (earlier.size > 0 && now && !sameFile(earlier.get(MANIFEST_FILE), now)) await this.rereadManifest();
  }

  /** Reads a file again wherever it is used, even though it looks unchanged. */
  reload(path: string): void {
    for (const library of [this.templates, ...this.assets.all]) library.reload(path);
    this.reloaded.emit(path);
  }

  /** Loads what has changed, and tries again whatever failed to load. */
  recheck(): void {
    this.templates.recheck();
    this.recheckAssets();
    this.blocks.retryFailed();
  }

  private recheckAssets(): void {
    for (const library of this.assets.all) library.recheck();
  }

  /** A manifest that can't be read leaves the last one, with a warning. */
  async rereadManifest(): Promise<void> {
    this.current = await readManifest(this.files).catch((error: unknown) => ({
      ...this.current,
      warnings: [`${messageOf(error)} The last settings that could be read still hold.`],
    }));
    this.shown = this.current;
    this.manifestChanged.emit();
  }
}

function sameFile(known: FileEntry | undefined, { size, modified }: FileEntry): boolean {
  return known?.size === size && known.modified === modified;
}

function sameFiles(known: Listing, entries: readonly FileEntry[]): boolean {
  return known.size === entries.length && entries.every((entry) => sameFile(known.get(entry.path), entry));
}
