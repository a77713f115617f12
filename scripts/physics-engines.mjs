// Rapier's two packages hold each engine three times over, in 26 MB. So they are no dependencies, and the build takes
// one module from each into the runtime, where the command line and the editor's server find it too.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./processes.mjs";

export const ENGINES = ["rapier2d", "rapier3d"].map((name) => {
  const id = `@dimforge/${name}-compat`;
  const folder = join(ROOT, "node_modules", id);
  const { version, exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // Browsers keep the editor's assets for good, so the name must change with the content.
  return { name, id, folder, file: join(folder, exports["."].import), asset: `${name}-${version}.js` };
});

const engineOf = (wanted) => ENGINES.find(({ id }) => id === wanted);

export function copyEngineLicence(folder) {
  copyFileSync(join(ENGINES[0].folder, "LICENSE"), join(folder, "rapier-licence.txt"));
}

/** For esbuild's bundles of the command line. */
export const enginesFromRuntime = {
  name: "physics engines from the runtime",
  setup: (build) =>
    build.onResolve({ filter: /^@dimforge\// }, ({ path }) => ({
      path: `./runtime/${engineOf(path).name}.js`,
      external: true,
    })),
};

/** For Vite, which would give the page and each Worker its own engines. The server answers these names. */
export const enginesBeside = () => ({
  name: "physics engines beside the bundle",
  enforce: "pre",
  resolveId: (id) => engineOf(id) && { id: `./${engineOf(id).asset}`, external: true },
});
