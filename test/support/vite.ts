import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { toolScript } from "../../scripts/processes.mjs";

/** Runs Vite's server in a folder until the test ends, and gives its URL. */
export async function startVite(cwd, env) {
  const child = spawn(process.execPath, [toolScript("vite"), "--host", "127.0.0.1", "--port", "0"], {
    cwd,
    env: { ...process.env, ...env },
  });
  const closed = once(child, "close");
  onTestFinished(() => child.kill("SIGKILL") && closed);
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(stripVTControlCharacters(line))?.[0];
    if (url) return url;
  }
  throw new Error("Vite did not start.");
}
