import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { DIST } from "../../scripts/processes.mjs";

export const CLI = join(DIST, "cli.js");

/** Starts the built command line's server on a project, and gives `{url, stop}` once it listens. */
export function serveProject(folder, args = ["--port", "0"]) {
  const child = spawn(process.execPath, [CLI, folder, "--no-open", ...args]);
  const closed = once(child, "close");
  const stop = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  let output = "";
  let complaints = "";
  child.stderr.on("data", (data) => {
    complaints += data;
  });
  return new Promise((resolve, reject) => {
    child.stdout.on("data", (data) => {
      output += data;
      const url = /(http:\S+)\r?\n/.exec(output)?.[1];
      if (url) resolve({ url, stop, child });
    });
    closed.then(([status]) => reject(new Error(`The server exited with ${status}: ${complaints}`)), reject);
  });
}
