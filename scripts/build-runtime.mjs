// Builds what games import. It must work under any bundler with no set-up, so it has no Worker, no module of Node's,
// and no file that it finds by URL: WebAssembly is inside the chunk that uses it.
import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { copyEngineLicences, ENGINES } from "./engines.mjs";
import { DIST, ROOT } from "./processes.mjs";

const FOLDER = join(DIST, "runtime");

/** Emscripten modules, each with its WebAssembly. */
const WITH_WASM = {
  "manifold-3d": "manifold-3d/manifold.wasm",
  "draco3dgltf/draco_decoder_gltf_nodejs.js": "draco3dgltf/draco_decoder_gltf.wasm",
};

const forBrowsers = {
  name: "for browsers",
  setup(build) {
    build.onResolve({ filter: /^node:|^(fs|path)$/ }, () => ({ path: "node", namespace: "nothing" }));
    build.onLoad({ filter: /./, namespace: "nothing" }, () => ({ contents: "module.exports = {};" }));
    build.onResolve({ filter: /^(manifold-3d|draco3dgltf)/ }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path: basename(path), namespace: "wasm", pluginData: path } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "wasm" }, ({ pluginData: name }) => {
      const wasm = readFileSync(fileURLToPath(import.meta.resolve(WITH_WASM[name]))).toString("base64");
      const contents = `import create from "${name}";
        export default () => create({ locateFile: () => "data:application/wasm;base64,${wasm}" });`;
      return { contents, resolveDir: ROOT };
    });
    // Our modules only declare things, so one that nothing is taken from can be left out.
    build.onResolve({ filter: /^\..*\.tsx?$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path),
      sideEffects: false,
    }));
  },
};

/** Recast's engine file is made again with this module in it, so a chunk of it would be a second copy. */
const withoutRecastModule = {
  name: "without Recast's module",
  setup: (build) => build.onResolve({ filter: /^@recast-navigation\/wasm$/ }, () => ({ external: true })),
};

function bundle(options) {
  return build({
    absWorkingDir: ROOT,
    outdir: FOLDER,
    bundle: true,
    format: "esm",
    platform: "browser",
    target: "es2022",
    mainFields: ["module", "main"],
    external: ["three", "three-mesh-bvh", "zod"],
    define: { Worker: "undefined", "import.meta.url": '""' },
    loader: { ".woff2": "dataurl" },
    plugins: [forBrowsers],
    logLevel: "warning",
    ...options,
  }).catch(() => process.exit(1));
}

export async function buildRuntime() {
  const features = readdirSync(join(ROOT, "src/apps/runtime/features")).map((name) => basename(name, ".ts"));
  const engines = Object.fromEntries(ENGINES.map(({ name, file }) => [name, file]));
  rmSync(FOLDER, { recursive: true, force: true });
  await bundle({
    entryPoints: {
      index: "src/apps/runtime/index.ts",
      library: "src/apps/library/everywhere.ts",
      player: "src/apps/player/index.ts",
      // The command line takes it from here too, as its build for Node reads files that bundling leaves behind.
      fontkit: "fontkit",
      ...engines,
      ...Object.fromEntries(
        features.map((name) => [`features/${name}`, `src/apps/runtime/features/${name}.ts`]),
      ),
    },
    splitting: true,
    plugins: [forBrowsers, withoutRecastModule],
  });
  // The editor is served these files alone, so they are made again with no import of a shared chunk.
  await bundle({ entryPoints: engines, minifyWhitespace: true });
  copyEngineLicences(FOLDER);
  copyFileSync(
    join(ROOT, "node_modules/@fontsource-variable/inter/LICENSE"),
    join(FOLDER, "inter-licence.txt"),
  );
}
