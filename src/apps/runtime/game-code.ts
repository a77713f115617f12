import type { Plugin, PluginEntry } from "../../plugin/index.ts";
import type { SharedModules } from "../../project/index.ts";
import { declareScripts, type Script } from "../../simulation/index.ts";

/** A bundle of the project's code, as the editor runs it. */
type Bundled = (require: (name: string) => unknown, module: { exports: object }, output: Console) => void;

interface CodeModule {
  readonly plugins: readonly (readonly [name: string, Bundled])[];
  readonly scripts: Bundled | undefined;
}

export interface GameCode {
  readonly plugins: readonly Plugin[];
  /** The file of each script, by its component's name. */
  readonly paths: ReadonlyMap<string, string>;
}

export const NO_CODE: GameCode = { plugins: [], paths: new Map() };

function listedBy<T>(bundle: Bundled | undefined, modules: SharedModules): [path: string, T][] {
  const module: { exports: { default?: [string, T][] } } = { exports: {} };
  bundle?.((name) => modules[name], module, console);
  return module.exports.default ?? [];
}

/** It is imported and not evaluated, so it runs on pages that forbid `eval`. It gets the game's own three. */
export async function loadGameCode(url: URL, modules: SharedModules): Promise<GameCode> {
  const code: CodeModule = await import(/* @vite-ignore */ /* webpackIgnore: true */ url.href);
  const plugins = code.plugins.map(([id, bundle]): Plugin => {
    const entries = listedBy<{ default: PluginEntry }>(bundle, modules);
    return {
      id,
      fromProject: true,
      activate: (context) => void entries.map(([, entry]) => entry.default.activate(context)),
    };
  });
  const scripts = listedBy<() => { default: Script }>(code.scripts, modules).map(
    ([path, load]) => [load().default, path] as const,
  );
  const declaring: Plugin = {
    id: "<scripts>",
    fromProject: true,
    activate: (context) =>
      declareScripts(
        context,
        scripts.map(([script]) => script),
      ),
  };
  return {
    plugins: [...plugins, declaring],
    paths: new Map(scripts.map(([{ name }, path]) => [name, path])),
  };
}
