import type { Dispose } from "./signal.ts";

/** A typed slot that plugins fill. Any folder or plugin may define one. */
export interface ExtensionPoint<T> {
  readonly name: string;
  /** Of two contributions with one key, the later hides the earlier until it is removed. */
  keyOf(contribution: T): string;
  /** Runs before each contribution is added. It may refuse it by throwing, or add what goes with it. */
  onAdd?(contribution: T, context: PluginContext): void;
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
}

export function definePlugin(plugin: Plugin): Plugin;
export function definePlugin(plugin: PluginEntry): PluginEntry;
export function definePlugin(plugin: PluginEntry): PluginEntry {
  return plugin;
}
