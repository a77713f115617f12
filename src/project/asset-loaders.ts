import { type AssetReference, assetKey } from "../document/index.ts";
import { type Dispose, defineExtensionPoint, messageOf, type Registry, Signal } from "../plugin/index.ts";
import { type AssetSource, type AssetState, type AssetType, BLOCK, codeReference } from "../scene/index.ts";
import { AssetLibrary, type FileLoader, type LibrarySources } from "./asset-library.ts";
import type { BlockStore } from "./block-store.ts";
import { findBySuffix } from "./paths.ts";

/** Reads one kind of file into the content that components refer to. */
export interface AssetLoader<T = unknown> extends FileLoader<T> {
  readonly type: AssetType<T>;
}

export const assetLoaders = defineExtensionPoint<AssetLoader>("asset loaders", (loader) => loader.id);

/** The loader that makes a file into the type of this name. */
export function findAssetLoader(registry: Registry, type: string, path: string): AssetLoader | undefined {
  return findBySuffix(
    registry.all(assetLoaders).filter((loader) => loader.type.name === type),
    path,
  );
}

/** A library for each type of asset, made when it is first asked for. */
export class Assets implements AssetSource {
  /** Fires with the message when an asset turns out to be missing or broken. */
  readonly failed = new Signal<string>();
  private readonly changed = new Signal<string>();
  private readonly libraries = new Map<string, AssetLibrary<unknown>>();
  private readonly code = new WeakMap<object, AssetState<unknown>>();

  constructor(
    private readonly registry: Registry,
    private readonly sources: LibrarySources,
    private readonly blocks: BlockStore,
  ) {
    blocks.changed.subscribe((key) => this.changed.emit(key));
    blocks.failed.subscribe((message) => this.failed.emit(message));
  }

  stateOf<T>(type: AssetType<T>, reference: AssetReference): AssetState<T> {
    if (type === BLOCK) return this.blocks.stateOf(reference.asset ?? "") as AssetState<T>;
    return type.loadCode ? this.codeState(type, type.loadCode) : this.libraryOf(type).stateOf(reference);
  }

  onChange(listener: (key: string) => void): Dispose {
    return this.changed.subscribe(listener);
  }

  /** Rejects with a UserError that names the file and the cause. */
  load<T>(type: AssetType<T>, path: string): Promise<T> {
    return this.libraryOf(type).load(path);
  }

  /** Every library that has been used. */
  get all(): AssetLibrary<unknown>[] {
    return [...this.libraries.values()];
  }

  libraryOf<T>({ name }: AssetType<T>): AssetLibrary<T> {
    let library = this.libraries.get(name);
    if (!library) {
      const loaderFor = (path: string): AssetLoader | undefined => findAssetLoader(this.registry, name, path);
      library = new AssetLibrary(this.sources, loaderFor, `can be used as the type ${name}`);
      library.onChange((key) => this.changed.emit(key));
      library.failed.subscribe((message) => this.failed.emit(message));
      this.libraries.set(name, library);
    }
    return library as AssetLibrary<T>;
  }

  private codeState<T>(type: AssetType<T>, load: () => Promise<T>): AssetState<T> {
    const known = this.code.get(type) as AssetState<T> | undefined;
    if (known) return known;
    this.code.set(type, { status: "loading" });
    this.sources.work.load(type.name, async () => {
      try {
        this.code.set(type, { status: "ready", content: await load() });
      } catch (error) {
        const message = `The code for ${type.name} could not be loaded: ${messageOf(error)} Save, and reload the page.`;
        this.code.set(type, { status: "failed", message });
        this.failed.emit(message);
      }
      this.changed.emit(assetKey(codeReference(type)));
    });
    return this.codeState(type, load);
  }
}
