// Builds the command line, the library and the editor. Name parts to build only those: node, runtime, types, web.

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildRuntime } from "./build-runtime.mjs";
import { enginesFromRuntime } from "./engines.mjs";
import { DIST, ROOT, runNode, toolScript } from "./processes.mjs";

async function buildNode() {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name.endsWith(".js")) rmSync(join(DIST, name));
  }
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      cli: "src/apps/cli/main.ts",
      index: "src/apps/library/index.ts",
      editor: "src/apps/library-editor/index.ts",
      vite: "src/apps/vite/index.ts",
    },
    outdir: DIST,
    bundle: true,
    // The command line and the library share their chunks, so a script meets one copy of every class.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    // The interface's libraries are bundled, so that a plugin's own tests can import `plinth-editor/editor`.
    external: Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies),
    mainFields: ["module", "main"],
    loader: { ".css": "empty", ".woff2": "dataurl" },
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [enginesFromRuntime],
    logLevel: "warning",
    // esbuild has printed the errors itself.
  }).catch(() => process.exit(1));
  chmodSync(join(DIST, "cli.js"), 0o755);
  // Booleans are bundled, as their package would make every user install an image library that they don't need.
  copyFileSync(fileURLToPath(import.meta.resolve("manifold-3d/manifold.wasm")), join(DIST, "manifold.wasm"));
  const schemas = ["schemas", join(ROOT, "templates/blank"), "--safe", "-o", join(DIST, "schemas")];
  execFileSync(process.execPath, [join(DIST, "cli.js"), ...schemas]);
}

function buildTypes() {
  rmSync(join(DIST, "types"), { recursive: true, force: true });
  runNode(toolScript("typescript", "tsc"), "-p", "tsconfig.types.json", "--outDir", join(DIST, "types"));
}

async function buildWeb() {
  const vite = await import("vite");
  const logger = vite.createLogger("warn");
  // These libraries import Node's modules only on paths that a page never takes.
  const harmless = /externalized for browser.*node_modules.(@gltf-transform|draco3dgltf|manifold-3d)/;
  await vite.build({
    configFile: join(ROOT, "vite.config.ts"),
    logLevel: "warn",
    customLogger: {
      ...logger,
      warn: (message, options) => harmless.test(message) || logger.warn(message, options),
    },
    build: { outDir: join(DIST, "web"), emptyOutDir: true },
  });
}

const PARTS = { node: buildNode, runtime: buildRuntime, types: buildTypes, web: buildWeb };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}
// The command line takes its engines from the runtime, and builds games out of it.
for (const part of new Set(wanted.includes("node") ? ["runtime", ...wanted] : wanted)) await PARTS[part]();
