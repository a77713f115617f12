import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { BuildFailure, BuildOptions, Plugin } from "esbuild";
import type { ScriptBuild } from "../../editor/index.ts";
import { SCRIPTS_FOLDER } from "../../features/scripts/commands.ts";
import { messageOf } from "../../plugin/index.ts";
import type { Report } from "../../simulation/index.ts";
import { OPTIONS, sharedModules } from "./bundle-plugins.ts";
import { undefinedIfMissing } from "./disk-errors.ts";
import { causeOf, sourceAsSaved } from "./source-text.ts";

/** A file that only mentions a resource type, as for a plugin or a tool, is no script. */
function isScript(text: string): boolean {
  return (
    text.includes("defineComponent") ||
    (text.includes("defineResource") &&
      /\bexport\s+default\s+(defineResource\b|[A-Z]\w*\s*(;|$))/m.test(text))
  );
}

/** The files that declare components and data types. Others there are what those import, or are the game's own tools. */
export async function findScripts(root: string): Promise<string[]> {
  const names =
    (await readdir(join(root, SCRIPTS_FOLDER), { recursive: true }).catch(undefinedIfMissing)) ?? [];
  const paths = names
    .map((name) => `${SCRIPTS_FOLDER}/${name.replaceAll("\\", "/")}`)
    .filter((path) => /\.ts$/i.test(path) && !/\.(d|test)\.ts$|\/(node_modules\/|\.)/i.test(path))
    .sort();
  const texts = await Promise.all(paths.map((path) => readFile(join(root, path), "latin1").catch(() => "")));
  // A file in the middle of being written may have lost its last lines, but seldom its first.
  return paths.filter((_, index) => isScript(texts[index]?.replaceAll("\0", "") ?? ""));
}

/** Each file is run only when it is asked for, so that a fault in one can be told from the others. */
function scriptList(root: string, paths: readonly string[]): Plugin {
  const list = paths.map(
    (path) => `[${JSON.stringify(path)}, () => require(${JSON.stringify(`./${path}`)})]`,
  );
  return {
    name: "script list",
    setup(build) {
      build.onResolve({ filter: /^<entries>$/ }, ({ path }) => ({ path, namespace: "<plinth>" }));
      build.onLoad({ filter: /./, namespace: "<plinth>" }, () => ({
        contents: `export default [${list.join(", ")}];`,
        resolveDir: root,
      }));
    },
  };
}

/** Throws if one of them can't be built. */
export async function bundleScriptFiles(
  root: string,
  paths: readonly string[],
  options: BuildOptions = {},
): Promise<ScriptBuild> {
  if (paths.length === 0) return { bundle: undefined, errors: {}, inputs: [] };
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    ...options,
    ...OPTIONS,
    absWorkingDir: root,
    platform: "neutral",
    mainFields: ["module", "main"],
    plugins: [sharedModules, sourceAsSaved, scriptList(root, paths)],
  });
  const [code = "", sourceMap = ""] = [".js", ".js.map"].map(
    (suffix) => outputFiles.find(({ path }) => path.endsWith(suffix))?.text,
  );
  return {
    bundle: { code, sourceMap, paths },
    errors: {},
    inputs: Object.keys(metafile.inputs).filter((path) => !path.startsWith("<")),
  };
}

function reportOf(error: unknown, script: string): Report {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  const { file, line } = first?.location ?? {};
  const place = file === undefined || file.startsWith("<") ? { path: script } : { path: file, line };
  return { message: causeOf(first) ?? messageOf(error), ...place };
}

/** Builds all that can be built, and runs none of it. */
export async function bundleScripts(root: string): Promise<ScriptBuild> {
  const paths = await findScripts(root);
  const whole = await bundleScriptFiles(root, paths).catch(() => undefined);
  if (whole) return whole;
  const errors: Record<string, Report> = {};
  for (const path of paths) {
    await bundleScriptFiles(root, [path]).catch((error: unknown) => {
      errors[path] = reportOf(error, path);
    });
  }
  return {
    ...(await bundleScriptFiles(
      root,
      paths.filter((path) => !errors[path]),
    )),
    errors,
  };
}
