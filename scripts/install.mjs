// Installs the locked dependencies, unless they are there already.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./processes.mjs";

function readJson(...parts) {
  const path = join(ROOT, ...parts);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** Optional packages are mostly other systems' binaries, which are rightly absent. */
function isInstalled() {
  return Object.entries(readJson("package-lock.json").packages).every(
    ([folder, { version, optional }]) =>
      optional || folder === "" || readJson(folder, "package.json")?.version === version,
  );
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Plinth needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

if (!isInstalled()) {
  console.error("Installing dependencies…");
  // On Windows npm is a batch file, which only a shell can start. Its output is progress, not a result.
  // The first two flags undo what a global install from git hands down.
  const command = "npm ci --global=false --location=project --include=dev --no-audit --no-fund";
  run(command, [], { shell: true, stdio: ["inherit", 2, 2] });
}
