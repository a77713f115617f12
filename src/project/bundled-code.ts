import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";

/** Some of a project's code, bundled. */
export interface Bundle {
  /** Evaluates to a function of `require`, `module` and `console`. */
  readonly code: string;
  /** From `code` back to the project's paths. */
  readonly sourceMap: string;
}

export type SharedModules = Readonly<Record<string, object>>;

export interface SourcePlace {
  readonly path: string;
  readonly line: number;
}

let serial = 0;

/** Runs a bundle, and knows its frames in a stack. */
export class BundledCode<B extends Bundle = Bundle> {
  private readonly url = `plinth-plugin-${++serial}.js`;
  private map: TraceMap | undefined;

  constructor(readonly bundle: B) {}

  /** Gives its default export. */
  run(modules: SharedModules, output: object = console): unknown {
    const module: { exports: { default?: unknown } } = { exports: {} };
    // biome-ignore lint/security/noGlobalEval: running the project's code is the point, and unlike an import this can be freed again
    const run = globalThis.eval(`${this.bundle.code}\n//# sourceURL=${this.url}`) as (
      ...given: unknown[]
    ) => void;
    run((name: string) => share(modules, name), module, output);
    return module.exports.default;
  }

  /** Puts the project's paths and lines in place of this code's. */
  translate(stack: string): string {
    return stack.replaceAll(this.frames, (whole, line, column) => {
      const place = this.placeAt(Number(line), Number(column));
      return place ? `${place.path}:${place.line}` : whole;
    });
  }

  /** The first place in an error's stack that is this code's own. */
  placeOf(error: unknown): SourcePlace | undefined {
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    return [...stack.matchAll(this.frames)]
      .map(([, line, column]) => this.placeAt(Number(line), Number(column)))
      .find(Boolean);
  }

  private get frames(): RegExp {
    return new RegExp(`${this.url}:(\\d+):(\\d+)`, "g");
  }

  private placeAt(line: number, column: number): SourcePlace | undefined {
    this.map ??= new TraceMap(this.bundle.sourceMap);
    const found = originalPositionFor(this.map, { line, column: column - 1 });
    return found.source === null || found.source.startsWith("<")
      ? undefined
      : { path: found.source, line: found.line };
  }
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
