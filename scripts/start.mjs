// Opens the editor on a copy of the sample, which is kept between starts. Arguments go on to the command line.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, ROOT, runNode } from "./processes.mjs";

const cli = join(DIST, "cli.js");
const playground = join(ROOT, ".playground");

runNode("scripts/install.mjs");
console.error("Building…");
runNode("scripts/build.mjs", "node", "web");
if (!existsSync(join(playground, "plinth.json"))) {
  cpSync(join(ROOT, "templates", "sample"), playground, { recursive: true, force: false });
}

// In this process, so that whatever stops it stops the server too.
process.argv.splice(1, 1, cli, playground);
await import(pathToFileURL(cli).href);
