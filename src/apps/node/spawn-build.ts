import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type BuildProgress, type BuildReport, builders } from "../../features/cook/commands.ts";
import { definePlugin, type Plugin, UserError } from "../../plugin/index.ts";
import { locate } from "./confinement.ts";
import { COMMAND_FILE } from "./installation.ts";

const PROGRESS = /^Cooking (\d+) of (\d+): (.*)$/;

export function progressLine({ done, total, path }: BuildProgress): string {
  return `Cooking ${done + 1} of ${total}: ${path}`;
}

/**
 * Runs `plinth build` into a path of the project. It is a process of its own, so that the project's code can't
 * stall or crash the server, and so that it can be ended at any moment.
 */
export async function spawnBuild(
  root: string,
  output: string,
  signal: AbortSignal,
  onProgress: (progress: BuildProgress) => void,
): Promise<BuildReport> {
  await locate(root, output);
  const args = [COMMAND_FILE, "build", ".", `--output=${output}`, "--json"];
  const child = spawn(process.execPath, args, { cwd: root, signal, stdio: ["ignore", "pipe", "pipe"] });
  const complaints: string[] = [];
  createInterface(child.stderr).on("line", (line) => {
    const [, count, total, path] = PROGRESS.exec(line) ?? [];
    if (path === undefined) complaints.push(line);
    else onProgress({ done: Number(count) - 1, total: Number(total), path });
  });
  const [[status], result] = await Promise.all([once(child, "close"), text(child.stdout)]);
  if (status === 0) return JSON.parse(result) as BuildReport;
  const said = complaints.join("\n");
  throw new UserError(/^error: (.*)/ms.exec(said)?.[1] ?? `The build stopped unexpectedly. ${said}`);
}

export function localBuilder(root: string): Plugin {
  return definePlugin({
    id: "node/builder",
    activate: (context) =>
      context.add(builders, {
        id: "process",
        build: async (output, signal, onProgress) => ({
          report: await spawnBuild(root, output, signal, onProgress),
        }),
      }),
  });
}
