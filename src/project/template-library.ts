import { type AssetReference, assetKey } from "../document/index.ts";
import {
  type Dispose,
  defineExtensionPoint,
  messageOf,
  type Registry,
  Signal,
  UserError,
} from "../plugin/index.ts";
import type { Template, TemplateSource, TemplateState } from "../scene/index.ts";
import type { AssetIds } from "./asset-ids.ts";
import type { FileEntry, FileSystem } from "./file-system.ts";
import { fileNameOf, hasSuffix } from "./paths.ts";
import type { PendingWork } from "./pending-work.ts";

/** Reads one kind of file into the nodes that an instance of it places. */
export interface TemplateLoader {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly suffixes: readonly string[];
  /** Throws a UserError that names the file and the cause. */
  load(path: string, files: FileSystem): Promise<Template>;
}

export const templateLoaders = defineExtensionPoint<TemplateLoader>(
  "template loaders",
  (loader) => loader.id,
);

export function findTemplateLoader(registry: Registry, path: string): TemplateLoader | undefined {
  return registry
    .all(templateLoaders)
    .findLast(({ suffixes }) => suffixes.some((end) => hasSuffix(path, end)));
}

interface Sources {
  readonly registry: Registry;
  readonly files: FileSystem;
  readonly ids: AssetIds;
  readonly work: PendingWork;
  listing(): ReadonlyMap<string, FileEntry>;
}

const LOADING: TemplateState = { status: "loading" };

/** Loads each placed file once, for all the scenes of a project. */
export class TemplateLibrary implements TemplateSource {
  /** Fires with the message when an asset turns out to be missing or broken. */
  readonly failed = new Signal<string>();
  private readonly changed = new Signal<string>();
  private readonly entries = new Map<string, { reference: AssetReference; state: TemplateState }>();
  private readonly byPath = new Map<string, { stamp: string; template: Promise<Template> }>();

  constructor(private readonly sources: Sources) {}

  stateOf(reference: AssetReference): TemplateState {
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

  /** Looks again at every reference, after the listing has changed. Unchanged files are not read again. */
  recheck(): void {
    for (const { reference } of this.entries.values()) this.settle(reference);
  }

  /** Rejects with a UserError that names the file and the cause. */
  load(path: string): Promise<Template> {
    const { registry, files, listing } = this.sources;
    const entry = listing().get(path);
    const stamp = `${entry?.size}:${entry?.modified}`;
    const cached = this.byPath.get(path);
    if (cached?.stamp === stamp) return cached.template;

    const loader = findTemplateLoader(registry, path);
    if (!loader) return Promise.reject(new UserError(`${path} is not a kind of file that can be placed.`));
    const template = loader.load(path, files);
    this.byPath.set(path, { stamp, template });
    // A failure may lie in a side file, which the stamp does not cover, so it is tried again next time.
    template.catch(() => this.byPath.get(path)?.template === template && this.byPath.delete(path));
    return template;
  }

  private settle(reference: AssetReference): void {
    const name = reference.path ?? `The asset "${reference.asset}"`;
    void this.sources.work.run(`Loading ${fileNameOf(name)}`, async () => {
      try {
        const path = await this.sources.ids.resolve(reference);
        if (path === undefined) throw new UserError(`${name} is missing. Put it back or import it again.`);
        this.setState(reference, { status: "ready", template: await this.load(path) });
      } catch (error) {
        const message = error instanceof UserError ? error.message : `${name}: ${messageOf(error)}`;
        this.setState(reference, { status: "failed", message });
      }
    });
  }

  private setState(reference: AssetReference, state: TemplateState): void {
    const key = assetKey(reference);
    const old = this.entries.get(key)?.state;
    if (old?.status === "ready" && state.status === "ready" && old.template === state.template) return;
    if (old?.status === "failed" && state.status === "failed" && old.message === state.message) return;
    this.entries.set(key, { reference, state });
    this.changed.emit(key);
    if (state.status === "failed") this.failed.emit(state.message);
  }
}
