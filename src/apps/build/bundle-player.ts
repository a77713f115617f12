import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { packageOf } from "../../features/cook/commands.ts";
import { REGISTRY_FILE } from "../../project/index.ts";
import { RUNTIME_FOLDER } from "../node/index.ts";
import { nameByContent } from "./chunk-names.ts";
import type { CookedGame, Files } from "./cook-game.ts";

const FOLDER = "player";
const NAMESPACE = "<plinth>";

/** Libraries that a feature loads on first use, and the word without which a game never does. */
const ON_DEMAND: readonly (readonly [RegExp, word: string])[] = [
  [/\/rapier3d\.js$/, "space 3d"],
  [/\/rapier2d\.js$/, "space 2d"],
  [/\/recast\.js$/, "Navmesh"],
  [/\/draco_decoder[\w-]*\.js$/, "KHR_draco_mesh_compression"],
  [/\/meshopt_decoder[\w-]*\.js$/, "EXT_meshopt_compression"],
  [/\/KTX2Loader\.js$/, "KHR_texture_basisu"],
  [/\/HDRLoader\.js$/, "Panorama"],
];

export interface Player {
  readonly files: Files;
  readonly main: string;
  /** The modules that `main` imports at once. */
  readonly imports: readonly string[];
}

function leaveOutUnused(words: ReadonlySet<string>): Plugin {
  return {
    name: "unused libraries",
    setup(build) {
      for (const [filter] of ON_DEMAND.filter(([, word]) => !words.has(word)))
        build.onResolve({ filter }, () => ({ path: "left-out", namespace: NAMESPACE }));
      build.onLoad({ filter: /^left-out$/, namespace: NAMESPACE }, () => ({
        contents: 'throw new Error("The build left this part out, as no scene uses it.");',
      }));
    },
  };
}

/** three finds its KTX2 transcoder beside its own file, which esbuild does not follow. */
function copyTranscoder(files: Files): Plugin {
  return {
    name: "KTX2 transcoder",
    setup: (build) =>
      build.onLoad({ filter: /KTX2Loader\.js$/ }, async ({ path }) => {
        let contents = await readFile(path, "utf8");
        for (const [written] of contents.matchAll(/\.\.\/libs\/basis\/basis_transcoder\.\w+/g)) {
          const bytes = new Uint8Array(await readFile(join(dirname(path), written)));
          const name = `transcoder-${basename((await packageOf(bytes, written)).file)}`;
          files.set(`${FOLDER}/${name}`, bytes);
          contents = contents.replace(written, `./${name}`);
        }
        return { contents };
      }),
  };
}

async function entryText({ registry, files }: CookedGame): Promise<string> {
  const { file } = await packageOf(files.get(REGISTRY_FILE) ?? new Uint8Array(), "");
  const imports = registry.features.map(
    (name) => `import { feature as ${name} } from "./features/${name}.js";`,
  );
  // The query keeps a host's cache from giving a new player an old registry.
  const url = JSON.stringify(`${REGISTRY_FILE}?${basename(file, ".bin")}`);
  return [
    'import { startPlayer } from "./player.js";',
    ...imports,
    `startPlayer({ registry: ${url}, features: [${registry.features.join()}] });`,
  ].join("\n");
}

function staticImportsOf(outputs: Metafile["outputs"], main: string): string[] {
  const paths = new Set([main]);
  for (const path of paths)
    for (const { path: next, kind } of outputs[path]?.imports ?? [])
      if (kind === "import-statement") paths.add(next);
  return [...paths].slice(1);
}

/** The player, with three and the features that this game uses, and no others. */
export async function bundlePlayer(game: CookedGame): Promise<Player> {
  const { build } = await import("esbuild");
  const files: Files = new Map();
  const { outputFiles, metafile } = await build({
    stdin: { contents: await entryText(game), resolveDir: RUNTIME_FOLDER, sourcefile: "main" },
    absWorkingDir: RUNTIME_FOLDER,
    outdir: FOLDER,
    entryNames: "main-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    tsconfigRaw: {},
    write: false,
    metafile: true,
    logLevel: "silent",
    plugins: [leaveOutUnused(game.words), copyTranscoder(files)],
  });
  const chunks = await nameByContent(new Map(outputFiles.map(({ path, text }) => [basename(path), text])));
  const renamed = (path: string): string => `${FOLDER}/${chunks.get(basename(path))?.name}`;
  for (const [path, { text }] of chunks) files.set(renamed(path), new TextEncoder().encode(text));
  const main = `${FOLDER}/${[...chunks.keys()].find((name) => name.startsWith("main-"))}`;
  return { files, main: renamed(main), imports: staticImportsOf(metafile.outputs, main).map(renamed) };
}
