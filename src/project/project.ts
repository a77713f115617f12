import { Cell, type Registry } from "../plugin/index.ts";
import type { Template } from "../scene/index.ts";
import { AssetIds } from "./asset-ids.ts";
import { AssetLibrary } from "./asset-library.ts";
import { Assets } from "./asset-loaders.ts";
import type { FileEntry, FileSystem } from "./file-system.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { PendingWork } from "./pending-work.ts";
import { findTemplateLoader } from "./placers.ts";

type Listing = ReadonlyMap<string, FileEntry>;

/** A folder of scenes and assets. */
export class Project {
  /** The files by path, as of the last `refresh`. */
  readonly listing = new Cell<Listing>(new Map());
  readonly work = new PendingWork();
  readonly ids: AssetIds;
  /** The files that instances place. */
  readonly templates: AssetLibrary<Template>;
  /** The files that components refer to. */
  readonly assets: Assets;

  private constructor(
    registry: Registry,
    readonly files: FileSystem,
    readonly manifest: Manifest,
  ) {
    const listing = (): Listing => this.listing.value;
    this.ids = new AssetIds(files, listing);
    const sources = { files, ids: this.ids, work: this.work, listing };
    this.templates = new AssetLibrary(sources, (path) => findTemplateLoader(registry, path), "can be placed");
    this.assets = new Assets(registry, sources);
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
      this.ids.forget();
      this.listing.set(new Map(entries.map((entry) => [entry.path, entry])));
      this.templates.recheck();
      this.assets.recheck();
    });
  }
}

function sameFiles(known: Listing, entries: readonly FileEntry[]): boolean {
  return (
    known.size === entries.length &&
    entries.every(
      ({ path, size, modified }) => known.get(path)?.size === size && known.get(path)?.modified === modified,
    )
  );
}
