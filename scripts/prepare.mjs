// npm runs this on every install in a checkout, where building is a step of its own, and twice in the temporary clone
// of a git URL: as it installs the clone's dependencies, and again just before it packs the clone.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runNode } from "./processes.mjs";

const isRoot = (path) => path !== undefined && existsSync(path) && realpathSync(path) === realpathSync(ROOT);

/**
 * Under `--global`, npm's first step goes wrong: it installs no dependencies, and puts a link to the clone where the
 * package is about to be unpacked. The package would then be deleted with the clone, so the folder is put back.
 *
 * That step would also wreck whatever was being unpacked there meanwhile. `bundleDependencies` in package.json
 * prevents it, since npm unpacks a package that has any before it starts on the others.
 */
function undoGlobalLink() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix) return;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "plinth-editor");
  if (!isRoot(folder) || !lstatSync(folder).isSymbolicLink()) return;
  rmSync(folder);
  mkdirSync(folder);
}

if (!isRoot(process.env.npm_config_local_prefix)) {
  runNode("scripts/install.mjs");
  runNode("scripts/build.mjs");
} else if (process.env._PACOTE_NO_PREPARE_) {
  // npm sets this only in a clone of its own, so a link that someone asked for is left alone.
  undoGlobalLink();
}
