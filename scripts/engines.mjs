// Rapier's two packages hold each engine three times over, in 26 MB, and Recast's holds it twice. So they are no
// dependencies, and the build takes one module from each into the runtime, where the command line and the editor's
// server find it too.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./processes.mjs";

const PACKAGES = {
  rapier2d: "@dimforge/rapier2d-compat",
  rapier3d: "@dimforge/rapier3d-compat",
  recast: "@recast-navigation/core",
};

export const ENGINES = Object.entries(PACKAGES).map(([name, id]) => {
  const folder = join(ROOT, "node_modules", id);
  const { version, exports, main } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // Browsers keep the editor's assets for good, so the name must change with the content.
  return {
    name,
    id,
    folder,
    file: join(folder, exports?.["."].import ?? main),
    asset: `${name}-${version}.js`,
  };
});

const engineOf = (wanted) => ENGINES.find(({ id }) => id === wanted);

export function copyEngineLicences(folder) {
  copyFileSync(join(ENGINES[0].folder, "LICENSE"), join(folder, "rapier-licence.txt"));
  // Recast's own notice is the comment that opens its module, which bundling drops.
  const read = (path) => readFileSync(join(ROOT, "node_modules/@recast-navigation", path), "utf8");
  const module = read("wasm/dist/recast-navigation.wasm.js");
  const notice = module.slice(0, module.search(/^\w/m)).replaceAll(/^\/\/ ?/gm, "");
  writeFileSync(join(folder, "recast-licence.txt"), `${notice}\n${read("core/LICENSE")}`);
}

/** For esbuild's bundles of the command line. */
export const enginesFromRuntime = {
  name: "engines from the runtime",
  setup: (build) =>
    build.onResolve({ filter: /^@(dimforge|recast-navigation)\/|^fontkit$/ }, ({ path }) => ({
      path: `./runtime/${engineOf(path)?.name ?? path}.js`,
      external: true,
    })),
};

/** For Vite, which would give the page and each Worker its own engines. The server answers these names. */
export const enginesBeside = () => ({
  name: "engines beside the bundle",
  enforce: "pre",
  resolveId: (id) => engineOf(id) && { id: `./${engineOf(id).asset}`, external: true },
});
