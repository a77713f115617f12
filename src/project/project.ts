import { Cell, messageOf, type Registry, Signal } from "../plugin/index.ts";
import type { Template } from "../scene/index.ts";
import { AssetIds } from "./asset-ids.ts";
import { AssetLibrary } from "./asset-library.ts";
import { Assets, assetLoaders } from "./asset-loaders.ts";
import type { FileEntry, FileSystem } from "./file-system.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { MANIFEST_FILE } from "./paths.ts";
import { PendingWork } from "./pending-work.ts";
import { findTemplateLoader, templateLoaders } from "./placers.ts";

type Listing = ReadonlyMap<string, FileEntry>;

/** A folder of scenes and assets. */
export class Project {
  /** The files by path, as of the last `refresh`. */
  readonly listing = new Cell<Listing>(new Map());
  readonly manifestChanged = new Signal();
  readonly work = new PendingWork();
  readonly ids: AssetIds;
  /** The files that instances place. */
  readonly templates: AssetLibrary<Template>;
  /** The files that components refer to. */
  readonly assets: Assets;

  private constructor(
    registry: Registry,
    readonly files: FileSystem,
    private current: Manifest,
  ) {
    const listing = (): Listing => this.listing.value;
    this.ids = new AssetIds(files, listing);
    const sources = { files, ids: this.ids, work: this.work, listing };
    this.templates = new AssetLibrary(sources, (path) => findTemplateLoader(registry, path), "can be placed");
    this.assets = new Assets(registry, sources);
    registry.onChange(templateLoaders, () => this.templates.recheck());
    registry.onChange(assetLoaders, () => this.assets.recheck());
  }

  /** As of the last `refresh` that could read it. */
  get manifest(): Manifest {
    return this.current;
  }

  static async open(registry: Registry, files: FileSystem): Promise<Project> {
    const project = new Project(registry, files, await readManifest(files));
    await project.refresh();
    return project;
  }

  /** Lists the folder again. Placed assets that appeared, changed or went away follow. */
  refresh(): Promise<void> {
    return this.work.run("Reading the project", async () => {
      const entries = await this.files.list();
      if (sameFiles(this.listing.value, entries)) return;
      const earlier = this.listing.value;
      this.ids.forget();
      this.listing.set(new Map(entries.map((entry) => [entry.path, entry])));
      this.templates.recheck();
      this.assets.recheck();
      const now = this.listing.value.get(MANIFEST_FILE);
      if (earlier.size > 0 && now && !sameFile(earlier.get(MANIFEST_FILE), now)) await this.rereadManifest();
    });
  }

  /** A manifest that can't be read leaves the last one, with a warning. */
  async rereadManifest(): Promise<void> {
    this.current = await readManifest(this.files).catch((error: unknown) => ({
      ...this.current,
      warnings: [`${messageOf(error)} The last settings that could be read still hold.`],
    }));
    this.manifestChanged.emit();
  }
}

function sameFile(known: FileEntry | undefined, { size, modified }: FileEntry): boolean {
  return known?.size === size && known.modified === modified;
}

function sameFiles(known: Listing, entries: readonly FileEntry[]): boolean {
  return known.size === entries.length && entries.every((entry) => sameFile(known.get(entry.path), entry));
}
