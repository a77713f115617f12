import { readFile } from "node:fs/promises";
import { dirname, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, Loader, Plugin } from "esbuild";
import { messageOf, UserError } from "../../plugin/index.ts";
import { causeOf, LIBRARY_URL, sourceAsSaved } from "../node/index.ts";

/** Gives a script this very installation, whether or not its project has one in node_modules. */
const ownLibrary: Plugin = {
  name: "plinth-editor",
  setup: (build) =>
    build.onResolve({ filter: /^plinth-editor$/ }, () => ({ path: LIBRARY_URL, external: true })),
};

const META_NAMES = ["url", "dirname", "filename"];

/** A bundle has one `import.meta`, but a script that reads a file beside itself needs its own. */
const ownLocations: Plugin = {
  name: "import-meta",
  setup: (build) =>
    build.onLoad({ filter: /\.m?[jt]s$/ }, async ({ path }) => {
      const text = await readFile(path, "utf8");
      if (!text.includes("import.meta") || text.startsWith("#!")) return undefined;
      const meta = JSON.stringify({ url: pathToFileURL(path).href, dirname: dirname(path), filename: path });
      // On the first line, so that line numbers stay true.
      return { contents: `const __plinthMeta = ${meta};${text}`, loader: extname(path).slice(-2) as Loader };
    }),
};

/** Bundles a script and all that it imports into one module at `outfile`, with a source map in it. */
export async function bundleScript(script: string, outfile: string): Promise<void> {
  const { build } = await import("esbuild");
  const entry = resolve(script);
  const where = JSON.stringify(entry);
  try {
    await build({
      entryPoints: [entry],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      target: `node${process.versions.node}`,
      sourcemap: "inline",
      logLevel: "silent",
      plugins: [ownLibrary, ownLocations, sourceAsSaved],
      define: Object.fromEntries(META_NAMES.map((name) => [`import.meta.${name}`, `__plinthMeta.${name}`])),
      // CommonJS packages in the bundle still call `require` for Node's own modules.
      banner: { js: `const require = process.getBuiltinModule("node:module").createRequire(${where});` },
    });
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const place = first?.location ? `${first.location.file}:${first.location.line}` : script;
    throw new UserError(`${place}: ${causeOf(first) ?? messageOf(error)}`, { cause: error });
  }
}
