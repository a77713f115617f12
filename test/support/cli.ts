import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "../../scripts/processes.mjs";
import { CLI, serveProject } from "./serve.mjs";

export const MAIN_SCENE = "scenes/main.scene.json";

/** A folder that is removed when the test ends. `files` maps paths to text or bytes. */
export function temporaryFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "plinth-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Every file below a folder, hidden ones too, sorted. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();
}

/** A project with one scene, or a copy of a template. */
export function temporaryProject({ nodes = [], resources = [], files = {}, settings, template } = {}) {
  const folder = temporaryFolder();
  if (template) cpSync(join(ROOT, "templates", template), folder, { recursive: true });
  else {
    writeFiles(folder, {
      "plinth.json": JSON.stringify({ plinth: 1, name: "Test", entry: MAIN_SCENE }),
      [MAIN_SCENE]: JSON.stringify({ plinth: 1, id: "scn_test", ...settings, nodes, resources }),
    });
  }
  writeFiles(folder, files);
  return folder;
}

/** Runs the built command line to its end, and gives `{status, stdout, stderr}`. */
export function plinth(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    timeout: 150_000,
    ...options,
  });
  return { status, stdout, stderr };
}

/** Serves a project until the test ends, and gives `{url, stop}`. */
export async function startPlinth(folder, args, options) {
  const server = await serveProject(folder, args, options);
  onTestFinished(server.stop);
  return server;
}
