// Gets all that the tests need. The system's packages are installed while the product is built.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { ROOT, runNode } from "./processes.mjs";

/** Runs scripts one after another, up to the first that fails. */
async function allSucceed(...scripts) {
  for (const script of scripts) {
    const [status] = await once(spawn(process.execPath, [script], { cwd: ROOT, stdio: "inherit" }), "close");
    if (status !== 0) return false;
  }
  return true;
}

runNode("scripts/install.mjs");
const results = await Promise.all([
  allSucceed("scripts/build.mjs"),
  // The system installs only one thing at a time.
  allSucceed("scripts/install-chromium.mjs", "scripts/install-blender.mjs"),
]);
if (results.includes(false)) process.exit(1);
