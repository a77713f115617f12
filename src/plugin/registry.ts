import { type Attach, Contributions } from "./contributions.ts";
import type { ExtensionPoint, Plugin, PluginContext } from "./extension-point.ts";
import { Cell, type Dispose, Signal } from "./signal.ts";
import { messageOf, UserError } from "./user-error.ts";

/** A project's contribution has the key of a built-in one that arrived after it was written. */
export interface Clash {
  readonly key: string;
  /** The built-in plugins that are off for as long as it lasts, since they would act on the project's data. */
  readonly setAside: readonly string[];
}

/** Holds the active plugins and all that they contribute. */
export class Registry {
  /** Something that a plugin added has thrown, and the work went on without it. */
  readonly failed = new Signal<unknown>();
  /** Fires while a plugin that is about to go is still whole. */
  readonly deactivating = new Signal();
  readonly clashes = new Cell<readonly Clash[]>([]);
  private readonly reported = new WeakSet<object>();
  private readonly points = new Map<object, unknown>();
  private readonly active = new Map<string, { plugin: Plugin; dispose: Dispose }>();
  private readonly setAside: Plugin[] = [];

  constructor(plugins: readonly Plugin[] = []) {
    for (const plugin of plugins) this.activate(plugin);
  }

  /** In order of registration. The array is the same one until the point changes. */
  all<T>(point: ExtensionPoint<T>): readonly T[] {
    return this.contributions(point).visible;
  }

  find<T>(point: ExtensionPoint<T>, key: string): T | undefined {
    return this.contributions(point).byKey.get(key);
  }

  /** False if the project's code has this key already, or a built-in reserves it. */
  isFreeForProject<T>(point: ExtensionPoint<T>, key: string): boolean {
    const owner = this.contributions(point).ownerOf(key);
    return !owner?.fromProject && !owner?.reserves?.includes(key);
  }

  onChange<T>(point: ExtensionPoint<T>, listener: () => void): Dispose {
    return this.contributions(point).changed.subscribe(listener);
  }

  /** Calls `attach` for each contribution, now and later. If it throws, the plugin that is loading fails. */
  observe<T>(point: ExtensionPoint<T>, attach: Attach<T>): void {
    this.contributions(point).observe(attach);
  }

  /** For a contribution that is called for each frame or node: its first failure is reported, and no more. */
  reportFailure(contribution: object, error: unknown): void {
    if (this.reported.has(contribution)) return;
    this.reported.add(contribution);
    this.failed.emit(error);
  }

  /** Keeps one broken contribution from stopping those after it. */
  contain<R>(contribution: object, call: () => R): R | undefined {
    try {
      return call();
    } catch (error) {
      this.reportFailure(contribution, error);
      return undefined;
    }
  }

  isActive(id: string): boolean {
    return this.active.has(id);
  }

  /** Activates a plugin whole or not at all. */
  activate(plugin: Plugin): void {
    if (this.active.has(plugin.id)) throw new UserError(`The plugin "${plugin.id}" is already active.`);
    const missing = plugin.requires?.find((id) => !this.active.has(id));
    if (missing) throw new UserError(`The plugin "${plugin.id}" needs "${missing}", which is not active.`);

    const { context, dispose } = this.openContext(plugin);
    try {
      refuseAsync(plugin.activate(context));
    } catch (error) {
      dispose();
      throw new UserError(`The plugin "${plugin.id}" failed to load: ${messageOf(error)}`, { cause: error });
    }
    this.active.set(plugin.id, { plugin, dispose });
  }

  /** Removes all that a plugin added, after doing the same for the plugins that need it. */
  deactivate(id: string): void {
    for (const { plugin } of [...this.active.values()]) {
      if (plugin.requires?.includes(id)) this.deactivate(plugin.id);
    }
    if (this.active.has(id)) this.deactivating.emit();
    this.active.get(id)?.dispose();
    this.active.delete(id);
  }

  /** A project keeps the meaning that it gave a key, and sees the editor as it was before the built-in came. */
  private settleClash<T>(point: ExtensionPoint<T>, own: T, context: PluginContext): void {
    const key = own && point.keyOf(own);
    const builtIn = key ? this.find(point, key) : undefined;
    if (!key || !builtIn || !this.isFreeForProject(point, key) || !point.clashes?.(own, builtIn)) return;
    const owner = this.contributions(point).ownerOf(key) as Plugin;
    const before = Array.from(this.active.values(), ({ plugin }) => plugin);
    if (!owner.reserves) this.deactivate(owner.id);
    const gone = before.filter(({ id }) => !this.active.has(id));
    const clash = { key, setAside: gone.map(({ id }) => id) };
    // The project's own plugins come back by themselves, as they do when one that they need is reloaded.
    this.setAside.push(...gone.filter(({ fromProject }) => !fromProject));
    this.clashes.set([...this.clashes.value, clash]);
    context.onDispose(() => this.endClash(clash));
  }

  /** A plugin that needs one which another clash holds aside waits for that one too. */
  private endClash(clash: Clash): void {
    this.clashes.set(this.clashes.value.filter((other) => other !== clash));
    const held = this.clashes.value.flatMap(({ setAside }) => setAside);
    const isReady = ({ id, requires = [] }: Plugin): boolean =>
      !held.includes(id) && requires.every((needed) => this.active.has(needed));
    for (let next = this.setAside.find(isReady); next; next = this.setAside.find(isReady)) {
      this.setAside.splice(this.setAside.indexOf(next), 1);
      this.activate(next);
    }
  }

  private openContext(plugin: Plugin): { context: PluginContext; dispose: Dispose } {
    const { id } = plugin;
    const disposers: Dispose[] = [];
    let gone = false;
    const run = (disposer: Dispose): void => {
      try {
        disposer();
      } catch (error) {
        const message = `The plugin "${id}" failed to clean up: ${messageOf(error)}`;
        this.failed.emit(new UserError(message, { cause: error }));
      }
    };
    // A timer or a promise may outlive its plugin. What it adds then could never be removed.
    const context: PluginContext = {
      add: (point, ...values) => {
        if (typeof point?.keyOf !== "function") throw new Error("add() takes an extension point first.");
        for (const value of gone ? [] : values) {
          if (plugin.fromProject && point.clashes) this.settleClash(point, value, context);
          point.onAdd?.(value, context);
          this.contributions(point).add(value, plugin, context.onDispose);
        }
      },
      onDispose: (disposer) => (gone ? run(disposer) : void disposers.push(disposer)),
    };
    const dispose = (): void => {
      gone = true;
      for (const disposer of disposers.splice(0).reverse()) run(disposer);
    };
    return { context, dispose };
  }

  private contributions<T>(point: ExtensionPoint<T>): Contributions<T> {
    let found = this.points.get(point) as Contributions<T> | undefined;
    if (!found) {
      found = new Contributions(point);
      this.points.set(point, found);
    }
    return found;
  }
}

/** Takes what `activate` returned. */
export function refuseAsync(result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => undefined);
  throw new Error("activate must not be async, since a failure after an await could not be taken back.");
}
