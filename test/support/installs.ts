import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { ROOT } from "../../scripts/processes.mjs";
import { writeFiles } from "./cli.ts";

/** As in a user's terminal: nothing that `npm test` or a git hook hands down leads back to the checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_config_(local_|global_)?prefix|GIT_(DIR|INDEX_FILE|WORK_TREE)|NODE_(ENV|PATH)|PLINTH_DIST)$/.test(
        name,
      ),
  ),
);

export async function output(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

/** Of the build that is already there. */
export async function packTarball(folder) {
  const packed = await output(
    ROOT,
    "npm",
    "pack",
    "--ignore-scripts",
    "--json",
    "--pack-destination",
    folder,
  );
  return join(folder, JSON.parse(packed)[0].filename);
}

/** The URL of a new repository that holds the checkout's files as they are now, apart from those that git ignores. */
export async function commitCheckout(folder) {
  const repository = join(folder, "plinth.git");
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgSign=false"];
  const options = ["--git-dir", repository, "--work-tree", ROOT, ...settings.flatMap((one) => ["-c", one])];
  await output(folder, "git", "init", "--bare", repository);
  // The checkout's own rule would miss a node_modules that is a link.
  writeFiles(repository, { "info/exclude": "node_modules\n" });
  await output(ROOT, "git", ...options, "add", "--all");
  await output(ROOT, "git", ...options, "commit", "--quiet", "--no-verify", "--message", "Everything");
  return `git+${pathToFileURL(repository)}`;
}

/** Installs into `folder`, as a project or as the global prefix, and gives the command that npm linked. */
export async function install(source, folder, { global }) {
  writeFiles(folder, { "package.json": '{"type": "module"}' });
  const where = global ? ["--global", "--prefix", folder] : [];
  await output(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...where, source);
  return join(folder, global ? "bin/plinth" : "node_modules/.bin/plinth");
}

/** Serves a project with an installed command until the test ends, and gives the URL. */
export async function serveWith(command, project, settings) {
  const child = spawn(command, [project, "--no-open", "--port", "0"], {
    env: { ...env, PLINTH_CONFIG_DIR: settings },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  onTestFinished(() => child.kill("SIGKILL") && closed);
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error(`${command} did not start the editor.`);
}

/** The sizes of all files below a folder, in millions of bytes. A file with two names counts once. */
export function megabytesIn(folder) {
  const files = readdirSync(folder, { recursive: true })
    .map((path) => lstatSync(join(folder, path), { bigint: true }))
    .filter((stats) => stats.isFile());
  const sizes = new Map(files.map(({ ino, size }) => [ino, Number(size)]));
  return [...sizes.values()].reduce((sum, size) => sum + size, 0) / 1e6;
}
