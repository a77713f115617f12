import type { Command } from "commander";
import {
  type BuildReport,
  describeReason,
  describeSize,
  listAssets,
  summarise,
} from "../../features/cook/commands.ts";
import { blockNameOfPath } from "../../project/index.ts";
import { buildGame } from "../build/index.ts";
import { progressLine } from "../node/index.ts";

interface Options {
  readonly output: string;
  readonly zip?: boolean;
  readonly json?: boolean;
}

/** A terminal gets one line that is rewritten, and a log gets a line for each asset, but for few of the side files. */
function showProgress(done: number, total: number, path: string): void {
  if (blockNameOfPath(path) && done % 100 !== 0) return;
  const line = progressLine({ done, total, path });
  const { isTTY, columns } = process.stderr;
  process.stderr.write(isTTY ? `\x1b[K${line.slice(0, columns - 1)}\r` : `${line}\n`);
}

function tableOf(report: BuildReport): string {
  const { playerSize, features, outputs } = report;
  const rows = listAssets(report).map((asset) => [asset.size, asset.path, describeReason(asset)] as const);
  if (playerSize > 0) rows.unshift([playerSize, "the player", ["three.js", ...features].join(", ")]);
  const width = Math.min(Math.max(...rows.map(([, path]) => path.length)), 48);
  const lines = rows.map(
    ([size, path, why]) => `${describeSize(size).padStart(9)}  ${path.padEnd(width)}  ${why}`,
  );
  return [...lines, summarise(report), ...outputs].join("\n");
}

async function build(folder: string, { json, ...options }: Options, withPlayer: boolean): Promise<void> {
  // What the project's code logs as it loads is no result.
  const print = console.log;
  console.log = console.info = console.error;
  const report = await buildGame(folder, { ...options, withPlayer, onProgress: showProgress }).finally(
    () => process.stderr.isTTY && process.stderr.write("\x1b[K"),
  );
  for (const warning of report.warnings) console.error(`warning: ${warning}`);
  print(json ? JSON.stringify(report) : tableOf(report));
}

export function addBuildCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("<DIR>", "the project's folder")
      .requiredOption("-o, --output <OUT>", "the folder to write, or a name that ends in .zip")
      .option("--json", "print the sizes, and the whole chain that leads to each asset");
  add("build", "cook the game into a static site that plays it")
    .option("--zip", "also write OUT.zip")
    .action((folder: string, options: Options) => build(folder, options, true));
  add("cook", "cook the game's levels for plinth-editor/runtime, with no page or player").action(
    (folder: string, options: Options) => build(folder, options, false),
  );
}
