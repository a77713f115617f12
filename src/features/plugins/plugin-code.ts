import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { PluginBundle } from "../../editor/index.ts";
import { messageOf, type PluginEntry, UserError } from "../../plugin/index.ts";

export type BuiltBundle = Extract<PluginBundle, { code: string }>;
export type SharedModules = Readonly<Record<string, object>>;

let serial = 0;

/** The code of one version of a plugin. It knows its own frames in a stack. */
export class PluginCode {
  private readonly url = `plinth-plugin-${++serial}.js`;
  private map: TraceMap | undefined;

  constructor(readonly bundle: BuiltBundle) {}

  /** Runs the entry files, and gives their default exports. */
  evaluate(modules: SharedModules): PluginEntry[] {
    const module: { exports: { default?: readonly (readonly [string, { default?: unknown }])[] } } = {
      exports: {},
    };
    // biome-ignore lint/security/noGlobalEval: running the project's code is the point, and unlike an import this can be freed again
    const run = globalThis.eval(`${this.bundle.code}\n//# sourceURL=${this.url}`) as (
      ...given: unknown[]
    ) => void;
    run((name: string) => share(modules, name), module);
    return (module.exports.default ?? []).map(([file, entry]) => asEntry(file, entry.default));
  }

  /** Puts the project's paths and lines in place of this code's. */
  translate(stack: string): string {
    return stack.replaceAll(new RegExp(`${this.url}:(\\d+):(\\d+)`, "g"), (whole, line, column) => {
      return this.placeOf(Number(line), Number(column)) ?? whole;
    });
  }

  /** The cause of a failure, after the first place in its stack that is this plugin's own. */
  describe(error: unknown): string {
    const cause = error instanceof UserError && error.cause !== undefined ? error.cause : error;
    const stack = cause instanceof Error ? (cause.stack ?? "") : "";
    const place = [...stack.matchAll(new RegExp(`${this.url}:(\\d+):(\\d+)`, "g"))]
      .map(([, line, column]) => this.placeOf(Number(line), Number(column)))
      .find((found) => found !== undefined);
    return place ? `${place}: ${messageOf(cause)}` : messageOf(cause);
  }

  private placeOf(line: number, column: number): string | undefined {
    this.map ??= new TraceMap(this.bundle.sourceMap);
    const found = originalPositionFor(this.map, { line, column: column - 1 });
    return found.source === null || found.source.startsWith("<")
      ? undefined
      : `${found.source}:${found.line}`;
  }
}

function asEntry(file: string, exported: unknown): PluginEntry {
  if (typeof (exported as Partial<PluginEntry> | undefined)?.activate === "function")
    return exported as PluginEntry;
  throw new UserError(`${file} must end with: export default definePlugin({ activate(context) { … } })`);
}

/** A misspelt import of ours would only be undefined, and fail far from its cause. */
function share(modules: SharedModules, name: string): object {
  const module = Object.hasOwn(modules, name) ? modules[name] : undefined;
  if (!module) throw new Error(`"${name}" needs a browser, so only editor.tsx may import it.`);
  if (!name.startsWith("plinth-editor")) return module;
  return new Proxy(module, {
    get(target, key) {
      if (typeof key === "symbol" || key in target || key === "__esModule") return Reflect.get(target, key);
      const other = Object.keys(modules).find(
        (id) => id.startsWith("plinth-editor") && key in (modules[id] ?? {}),
      );
      throw new Error(`"${name}" has no export "${key}".${other ? ` Import it from "${other}".` : ""}`);
    },
  });
}
