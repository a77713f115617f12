import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuildFailure, BuildOptions, Plugin, PluginBuild } from "esbuild";
import type { PluginBundle } from "../../editor/index.ts";
import { messageOf } from "../../plugin/index.ts";
import { readManifest } from "../../project/index.ts";
import { findPlugins, type PluginSource } from "./find-plugins.ts";
import type { NodeFileSystem } from "./node-file-system.ts";
import { causeOf, sourceAsSaved } from "./source-text.ts";

/** A second copy of any of these would not work with the editor's. */
const SHARED = /^(plinth-editor(\/editor)?|three|zod|react(\/jsx-runtime)?|react-dom)$/;
const PICTURES_AND_FONTS = [".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".woff", ".woff2"];
const ENTRY = "<entries>";
const AS_GIVEN = { asGiven: true };

export const sharedModules: Plugin = {
  name: "shared modules",
  setup(build) {
    build.onResolve({ filter: SHARED }, ({ path }) => ({ path, external: true }));
    // three's add-ons come from this installation, to match the three that they will get.
    build.onResolve({ filter: /^three\/(addons|examples)\// }, ({ path, kind, pluginData }) => {
      const resolveDir = dirname(fileURLToPath(import.meta.url));
      return pluginData ? undefined : build.resolve(path, { kind, resolveDir, pluginData: AS_GIVEN });
    });
  },
};

function isInstalled(folder: string, name: string): boolean {
  if (existsSync(join(folder, "node_modules", name))) return true;
  return dirname(folder) !== folder && isInstalled(dirname(folder), name);
}

async function presentEntries(
  build: PluginBuild,
  root: string,
  source: PluginSource,
): Promise<[string, string][]> {
  if (!source.isPackage) return [...source.entries];
  const present: [string, string][] = [];
  for (const [kind, path] of source.entries) {
    const { errors } = await build.resolve(path, { kind: "import-statement", resolveDir: root });
    if (errors.length === 0) present.push([kind, path]);
  }
  if (present.length > 0) return present;
  throw new Error(
    isInstalled(root, source.name)
      ? 'Its package exports none of "./runtime", "./commands" and "./editor".'
      : `Its package is not installed. Run "npm install ${source.name}" in the project.`,
  );
}

/** One module that lists the entries, so that they share whatever they import from each other. */
function entryList(root: string, source: PluginSource, kinds: readonly string[]): Plugin {
  return {
    name: "entry list",
    setup(build) {
      build.onResolve({ filter: /^<entries>$/ }, () => ({ path: ENTRY, namespace: "<plinth>" }));
      build.onLoad({ filter: /./, namespace: "<plinth>" }, async () => {
        const entries = (await presentEntries(build, root, source)).filter(([kind]) => kinds.includes(kind));
        const imports = entries.map(([kind, path]) => `import * as ${kind} from ${JSON.stringify(path)};`);
        const list = entries.map(([kind, path]) => `[${JSON.stringify(path.replace(/^\.\//, ""))}, ${kind}]`);
        return { contents: `${imports.join("\n")}\nexport default [${list.join(", ")}];`, resolveDir: root };
      });
    },
  };
}

export const OPTIONS = {
  entryPoints: [ENTRY],
  outfile: "plugin.js",
  write: false,
  bundle: true,
  metafile: true,
  format: "cjs",
  target: "es2022",
  jsx: "automatic",
  sourcemap: "external",
  sourcesContent: false,
  logLevel: "silent",
  // The game's own settings, such as another JSX library, are not meant for plugins.
  tsconfigRaw: {},
  loader: {
    ...Object.fromEntries(PICTURES_AND_FONTS.map((suffix) => [suffix, "dataurl" as const])),
    ".glsl": "text",
  },
  banner: { js: "(function (require, module, console) {" },
  footer: { js: "})" },
} satisfies BuildOptions;

/** For a game. It also leaves out the paths of modules, which differ from one machine to the next. */
export const SHIPPED = { minify: true, charset: "utf8" } satisfies BuildOptions;

async function bundle(
  root: string,
  source: PluginSource,
  kinds: readonly string[],
  options: BuildOptions,
): Promise<PluginBundle> {
  const { name, problem } = source;
  if (problem) return { name, inputs: [], error: problem };
  const { build } = await import("esbuild");
  try {
    const plugins = [sharedModules, sourceAsSaved, entryList(root, source, kinds)];
    const platform = kinds.includes("editor") ? "browser" : "neutral";
    const mainFields = ["module", "main"];
    const { outputFiles, metafile } = await build({
      ...options,
      ...OPTIONS,
      ...(platform === "neutral" && { mainFields }),
      absWorkingDir: root,
      platform,
      plugins,
    });
    const text = (suffix: string): string =>
      outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? "";
    const inputs = Object.keys(metafile.inputs).filter((path) => !path.startsWith("<"));
    return { name, inputs, code: text(".js"), sourceMap: text(".js.map"), css: text(".css") };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const { file, line } = first?.location ?? {};
    const isOwn = file !== undefined && !first?.pluginName;
    const message = `${isOwn ? `${file}:${line}: ` : ""}${causeOf(first) ?? messageOf(error)}`;
    return { name, inputs: isOwn ? [file] : [], error: message };
  }
}

/** Builds these kinds of entry of each of a project's plugins. It runs none of their code. */
export async function bundlePlugins(
  files: NodeFileSystem,
  kinds: readonly string[],
  options: BuildOptions = {},
): Promise<PluginBundle[]> {
  const sources = await findPlugins(files.root, (await readManifest(files)).plugins);
  return Promise.all(sources.map((source) => bundle(files.root, source, kinds, options)));
}
