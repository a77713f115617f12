import type { Dispose } from "./signal.ts";

/** A typed slot that plugins fill. Any folder or plugin may define one. */
export interface ExtensionPoint<T> {
  readonly name: string;
  /** Of two contributions with one key, the later hides the earlier until it is removed. */
  keyOf(contribution: T): string;
  /** Runs before each contribution is added. It may refuse it by throwing, or add what goes with it. */
  onAdd?(contribution: T, context: PluginContext): void;
  /** True if a project's contribution is no stand-in for the built-in one, and only happens to have its key. */
  clashes?(own: T, builtIn: T): boolean;
}

export function defineExtensionPoint<T>(
  name: string,
  keyOf: (contribution: T) => string,
  onAdd?: (contribution: T, context: PluginContext) => void,
): ExtensionPoint<T> {
  return onAdd ? { name, keyOf, onAdd } : { name, keyOf };
}

export interface PluginContext {
  add<T>(point: ExtensionPoint<T>, ...contributions: readonly NoInfer<T>[]): void;
  /** For what the plugin started by itself, such as a timer. What it added is removed for it. */
  onDispose(dispose: Dispose): void;
}

/** What an entry file of a project's plugin exports. Its id is the name of its folder or package. */
export interface PluginEntry {
  /** Plugins that must be active before this one. */
  readonly requires?: readonly string[];
  activate(context: PluginContext): void;
}

export interface Plugin extends PluginEntry {
  readonly id: string;
  /** Set on the plugins that hold a project's own code. */
  readonly fromProject?: boolean;
  /**
   * Marks a built-in that is older than projects' code, and lists the keys that it had by then. No project can have
   * had those first, and the plugin is never set aside for a clash.
   */
  readonly reserves?: readonly string[];
}

export function definePlugin(plugin: Plugin): Plugin;
export function definePlugin(plugin: PluginEntry): PluginEntry;
export function definePlugin(plugin: PluginEntry): PluginEntry {
  return plugin;
}
