import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Several builds can stand side by side, each in a folder of the root that PLINTH_DIST names. */
export const DIST = resolve(ROOT, process.env.PLINTH_DIST || "dist");

/** Runs a program in the repository's root. If it fails, so does this script. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (error) console.error(`Can't run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The script behind a dependency's command. Running it with Node needs no shell, on Windows either. */
export function toolScript(packageName, command = packageName) {
  const folder = join(ROOT, "node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return join(folder, typeof bin === "string" ? bin : bin[command]);
}

export function runNode(...args) {
  run(process.execPath, args);
}
