import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../../scripts/processes.mjs";
import { writeFiles } from "./cli.ts";

/** Gives a folder a node_modules with a copy of the built package, beside links to all that is installed here. */
export function installBuild(folder) {
  const modules = join(folder, "node_modules");
  const installed = join(modules, "plinth-editor");
  mkdirSync(modules);
  for (const name of readdirSync(join(ROOT, "node_modules")).filter((one) => !one.startsWith(".")))
    symlinkSync(join(ROOT, "node_modules", name), join(modules, name), "junction");
  writeFiles(installed, { "package.json": readFileSync(join(ROOT, "package.json")) });
  cpSync(DIST, join(installed, "dist"), { recursive: true, filter: (path) => path !== join(DIST, "web") });
}
