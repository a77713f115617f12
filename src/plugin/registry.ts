import { type Dispose, disposeAll, Signal } from "./signal.ts";
import { messageOf, UserError } from "./user-error.ts";

/** A typed slot that plugins fill. Any folder or plugin may define one. */
export interface ExtensionPoint<T> {
  readonly name: string;
  /** Of two contributions with one key, the later hides the earlier until it is removed. */
  keyOf(contribution: T): string;
}

export function defineExtensionPoint<T>(name: string, keyOf: (contribution: T) => string): ExtensionPoint<T> {
  return { name, keyOf };
}

export interface PluginContext {
  add<T>(point: ExtensionPoint<T>, ...contributions: readonly NoInfer<T>[]): void;
  onDispose(dispose: Dispose): void;
}

export interface Plugin {
  readonly id: string;
  /** Plugins that must be active before this one. */
  readonly requires?: readonly string[];
  activate(context: PluginContext): void;
}

export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}

class Contributions<T> {
  readonly changed = new Signal();
  byKey: ReadonlyMap<string, T> = new Map();
  visible: readonly T[] = [];
  private entries: readonly { readonly value: T }[] = [];

  constructor(private readonly point: ExtensionPoint<T>) {}

  add(value: T): Dispose {
    const entry = { value };
    this.replace([...this.entries, entry]);
    return () => this.replace(this.entries.filter((other) => other !== entry));
  }

  private replace(entries: readonly { readonly value: T }[]): void {
    this.byKey = new Map(entries.map(({ value }) => [this.point.keyOf(value), value]));
    this.entries = entries;
    this.visible = [...this.byKey.values()];
    this.changed.emit();
  }
}

/** Holds the active plugins and all that they contribute. */
export class Registry {
  private readonly points = new Map<object, unknown>();
  private readonly active = new Map<string, { plugin: Plugin; dispose: Dispose }>();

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

  onChange<T>(point: ExtensionPoint<T>, listener: () => void): Dispose {
    return this.contributions(point).changed.subscribe(listener);
  }

  /** Activates a plugin whole or not at all. */
  activate(plugin: Plugin): void {
    if (this.active.has(plugin.id)) throw new UserError(`The plugin "${plugin.id}" is already active.`);
    const missing = plugin.requires?.find((id) => !this.active.has(id));
    if (missing) throw new UserError(`The plugin "${plugin.id}" needs "${missing}", which is not active.`);

    const disposers: Dispose[] = [];
    const dispose = (): void => disposeAll(...disposers)();
    try {
      plugin.activate({
        add: (point, ...values) => {
          for (const value of values) disposers.push(this.contributions(point).add(value));
        },
        onDispose: (disposer) => disposers.push(disposer),
      });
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
    this.active.get(id)?.dispose();
    this.active.delete(id);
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
