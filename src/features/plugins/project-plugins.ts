import {
  defineService,
  type Editor,
  modes,
  type PluginBundle,
  type ProjectCode,
} from "../../editor/index.ts";
import {
  Cell,
  type Plugin,
  type PluginEntry,
  refuseAsync,
  takingTurns,
  UserError,
} from "../../plugin/index.ts";
import { MANIFEST_FILE, type SharedModules } from "../../project/index.ts";
import { type BuiltBundle, PluginCode } from "./plugin-code.ts";

export const PLUGINS_FOLDER = "plugins";

export interface PluginStatus {
  readonly name: string;
  readonly active: boolean;
  /** True if a person unloaded it. */
  readonly off: boolean;
  /** Why its latest source is not what runs. */
  readonly error: string | undefined;
  readonly inputs: readonly string[];
}

interface Version {
  readonly code: PluginCode;
  readonly plugin: Plugin;
}

interface Known {
  bundle: PluginBundle;
  /** The latest version that has been active. It stands in for a later one that fails. */
  good?: Version | undefined;
  /** A newer version, evaluated and not yet tried. */
  next?: Version | undefined;
  error?: string | undefined;
  off: boolean;
}

function sameBundle(a: PluginBundle, b: PluginBundle): boolean {
  if ("error" in a || "error" in b) return "error" in a && "error" in b && a.error === b.error;
  return a.code === b.code && a.css === b.css && a.sourceMap === b.sourceMap;
}

/** Keeps the registry in step with the plugins in the project's folder and its manifest. */
class ProjectPlugins {
  readonly statuses = new Cell<readonly PluginStatus[]>([]);
  private readonly known = new Map<string, Known>();
  private readonly inTurn = takingTurns();

  constructor(private readonly editor: Editor) {
    editor.log.stackTranslators.add((stack) =>
      [...this.known.values()].reduce((text, { good }) => good?.code.translate(text) ?? text, stack),
    );
  }

  /** Whether a change to these files could change a plugin. */
  dependsOn(paths: readonly string[]): boolean {
    const all = [...this.known.values()];
    // A build that failed has not told all that it needs.
    if (all.some(({ bundle }) => "error" in bundle)) return true;
    const inputs = new Set([
      "",
      MANIFEST_FILE,
      "package.json",
      ...all.flatMap(({ bundle }) => bundle.inputs),
    ]);
    return paths.some((path) => inputs.has(path) || `${path}/`.startsWith(`${PLUGINS_FOLDER}/`));
  }

  /** Loads what is new or changed, and unloads what has gone. `again` names one to load even if it is unchanged. */
  sync(again?: string): Promise<void> {
    const { project, host } = this.editor;
    return project.work.run("Loading plugins", () =>
      this.inTurn(async () => {
        if (host.code) await this.update(host.code, again);
      }),
    );
  }

  /** Loads a plugin afresh, and rejects if that fails. */
  async load(name: string): Promise<void> {
    if (!this.editor.host.code) throw new UserError("The project's code is off, because of --safe.");
    await this.sync(name);
    const { error } = this.require(name);
    if (error !== undefined) throw new UserError(error);
  }

  unload(name: string): void {
    this.require(name).off = true;
    this.editor.registry.deactivate(name);
    this.publish();
  }

  private require(name: string): Known {
    const known = this.known.get(name);
    if (known) return known;
    throw new UserError(`There is no plugin "${name}" in ${PLUGINS_FOLDER}/ or in ${MANIFEST_FILE}.`);
  }

  private async update(host: ProjectCode, again: string | undefined): Promise<void> {
    const bundles = await host.bundles();
    const modules = bundles.length > 0 ? await host.sharedModules() : {};
    const { registry, mode, log } = this.editor;
    const activeMode = mode.value;
    const errors = new Map([...this.known].map(([name, { error }]) => [name, error]));
    for (const name of [...this.known.keys()].filter((old) => !bundles.some((one) => one.name === old))) {
      registry.deactivate(name);
      this.known.delete(name);
    }
    for (const bundle of bundles) this.receive(bundle, modules, bundle.name === again);
    this.activateAll();
    // Whoever is writing a mode wants to stay in it from one save to the next.
    if (mode.value !== activeMode && registry.find(modes, activeMode))
      void this.editor.invoke(`mode.${activeMode}`);
    for (const [name, { error }] of this.known) {
      // Whoever asked for this plugin gets the error as a rejection.
      if (error !== undefined && error !== errors.get(name) && name !== again) log.error(error);
    }
    this.publish();
  }

  private receive(bundle: PluginBundle, modules: SharedModules, again: boolean): void {
    const earlier = this.known.get(bundle.name);
    const known = earlier ?? { bundle, off: false };
    if (again) known.off = false;
    else if (earlier && (known.off || sameBundle(earlier.bundle, bundle))) return;
    this.known.set(bundle.name, Object.assign(known, { bundle, next: undefined }));
    if ("error" in bundle) this.fail(known, bundle.error);
    else this.evaluate(known, bundle, modules);
  }

  private evaluate(known: Known, bundle: BuiltBundle, modules: SharedModules): void {
    const code = new PluginCode(bundle);
    try {
      known.next = { code, plugin: this.join(bundle, code.evaluate(modules)) };
    } catch (error) {
      this.fail(known, code.describe(error));
    }
  }

  /** All entries are one plugin to the registry, so that they are rolled back together. */
  private join({ name, css }: BuiltBundle, entries: readonly PluginEntry[]): Plugin {
    const addStyle = this.editor.host.code?.addStyle;
    return {
      id: name,
      fromProject: true,
      requires: entries.flatMap(({ requires = [] }) => requires),
      activate(context) {
        if (css !== "" && addStyle) context.onDispose(addStyle(css));
        for (const entry of entries) refuseAsync(entry.activate(context));
      },
    };
  }

  /** Each goes as soon as what it requires is active. Replacing one takes its dependants down, to follow it. */
  private activateAll(): void {
    const { registry } = this.editor;
    const waiting = (): Known[] =>
      [...this.known.values()].filter(
        ({ bundle, next, good, off }) => !off && (next || (good && !registry.isActive(bundle.name))),
      );
    const missing = ({ next, good }: Known): string | undefined =>
      (next ?? good)?.plugin.requires?.find((id) => !registry.isActive(id));
    for (;;) {
      const ready = waiting().find((known) => missing(known) === undefined);
      if (!ready) break;
      this.activate(ready);
    }
    for (const known of waiting()) this.fail(known, `It needs "${missing(known)}", which is not active.`);
  }

  private activate(known: Known): void {
    const { next, good } = known;
    const version = (next ?? good) as Version;
    known.next = undefined;
    this.editor.registry.deactivate(version.plugin.id);
    try {
      this.editor.registry.activate(version.plugin);
      known.good = version;
      if (version.code.bundle === known.bundle) known.error = undefined;
    } catch (error) {
      // The last good version, if this was not it, is tried next.
      if (!next) known.good = undefined;
      this.fail(known, version.code.describe(error));
    }
  }

  private fail(known: Known, cause: string): void {
    known.error = `The plugin "${known.bundle.name}" failed to load. ${cause}`;
  }

  private publish(): void {
    this.statuses.set(
      Array.from(this.known, ([name, { off, error, bundle }]) => {
        return { name, off, error, inputs: bundle.inputs, active: this.editor.registry.isActive(name) };
      }),
    );
    this.editor.viewport.requestFrame();
  }
}

export const projectPlugins = defineService((editor) => new ProjectPlugins(editor));
