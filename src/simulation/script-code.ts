import { componentTypes, resourceTypes, type Schema } from "../document/index.ts";
import { messageOf, type Plugin, type PluginContext, type PluginEntry, UserError } from "../plugin/index.ts";
import { type Bundle, BundledCode, type SharedModules, type SourcePlace } from "../project/index.ts";
import { isDataType } from "./data-assets.ts";
import type { Activity, Report } from "./fault.ts";
import type { Script } from "./script.ts";

/** The code of some script files. It exports a function for each, which runs that file and gives its exports. */
export interface ScriptBundle extends Bundle {
  /** Those to take from it. It may hold older versions of others. */
  readonly paths: readonly string[];
}

/** The project's code that a running world has. */
export interface WorldCode {
  readonly scripts: readonly ScriptBundle[];
  /** The runtime entries of its plugins. */
  readonly plugins: readonly (Bundle & { readonly name: string })[];
}

export function hasCode({ scripts, plugins }: WorldCode): boolean {
  return scripts.length + plugins.length > 0;
}

/** Each script file declares a component or a data type. */
export function declareScripts(context: PluginContext, schemas: readonly Schema[]): void {
  context.add(resourceTypes, ...schemas.filter(isDataType));
  context.add(componentTypes, ...schemas.filter((schema) => !isDataType(schema)));
}

export interface LoadedScript {
  readonly path: string;
  readonly script: Script;
}

type Entries<T> = readonly (readonly [path: string, T])[];

function isScript(value: unknown): value is Script {
  const { name, fieldNames } = (value ?? {}) as Partial<Schema>;
  return typeof name === "string" && Array.isArray(fieldNames);
}

/** Runs a project's scripts and plugins, file by file, so that a fault can be put down to one. */
export class ScriptCode {
  readonly scripts: LoadedScript[] = [];
  /** By script file. A report's own path may be that of a file which the script imports. */
  readonly failures = new Map<string, Report>();
  private readonly codes: BundledCode[] = [];

  constructor(
    private readonly modules: SharedModules,
    private readonly output: object,
    private readonly announce: (activity: Activity | undefined) => void,
  ) {}

  loadScripts(bundles: readonly ScriptBundle[]): void {
    for (const bundle of bundles) {
      const files = this.evaluate(bundle) as Entries<() => { default?: unknown }>;
      for (const [path, load] of files) if (bundle.paths.includes(path)) this.loadFile(path, load);
    }
    this.announce(undefined);
  }

  /** The plugins to activate, in order: the project's own, and then one that holds its scripts. */
  pluginsOf(bundles: WorldCode["plugins"]): Plugin[] {
    const plugins = bundles.map((bundle): Plugin => {
      this.announce({ title: `The plugin "${bundle.name}"` });
      const entries = (this.evaluate(bundle) as Entries<{ default: PluginEntry }>).map(
        ([, entry]) => entry.default,
      );
      return {
        id: bundle.name,
        fromProject: true,
        activate: (context) => void entries.map((entry) => entry.activate(context)),
      };
    });
    const scripts = this.scripts.map(({ script }) => script);
    return [
      ...plugins,
      { id: "<scripts>", fromProject: true, activate: (context) => declareScripts(context, scripts) },
    ];
  }

  pathOf(component: string): string | undefined {
    return this.scripts.find(({ script }) => script.name === component)?.path;
  }

  placeOf(error: unknown): SourcePlace | undefined {
    return this.codes.map((code) => code.placeOf(error)).find(Boolean);
  }

  private evaluate(bundle: Bundle): unknown {
    const code = new BundledCode(bundle);
    this.codes.push(code);
    return code.run(this.modules, this.output);
  }

  private loadFile(path: string, load: () => { default?: unknown }): void {
    this.announce({ title: "The top level", path });
    try {
      const script = load().default;
      if (!isScript(script))
        throw new UserError("It must end with: export default defineComponent({ name, fields })");
      const taken = this.pathOf(script.name);
      if (taken)
        throw new UserError(
          `${taken} has already declared a ${isDataType(script) ? "type" : "component"} named ${script.name}.`,
        );
      this.scripts.push({ path, script });
    } catch (error) {
      this.failures.set(path, { message: messageOf(error), path, ...this.placeOf(error) });
    }
  }
}
