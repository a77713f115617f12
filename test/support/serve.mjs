import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST } from "../../scripts/processes.mjs";

export const CLI = join(DIST, "cli.js");

/**
 * Starts the built command line's server on a project, or on none, and gives `{url, stop}` once it listens.
 * Unless `env` names a folder of settings, it gets one of its own, in which the first-run guide is dismissed.
 */
export function serveProject(folder, args = ["--port", "0"], { env, cwd } = {}) {
  const settings = mkdtempSync(join(tmpdir(), "plinth-settings-"));
  writeFileSync(join(settings, "settings.json"), '{"guideStep": 4}');
  const child = spawn(process.execPath, [CLI, ...(folder ? [folder] : []), "--no-open", ...args], {
    cwd,
    env: { ...process.env, PLINTH_CONFIG_DIR: settings, ...env },
  });
  const closed = once(child, "close").finally(() => rmSync(settings, { recursive: true, force: true }));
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
