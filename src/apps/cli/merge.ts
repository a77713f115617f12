import { readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import {
  decodeText,
  describeConflict,
  FORMAT_VERSION,
  type FoundConflict,
  findLossInRewriting,
  isList,
  isObject,
  mergeScenes,
  parseJsonText,
  type SceneText,
} from "../../document/index.ts";
import { Registry, UserError } from "../../plugin/index.ts";
import { readManifest } from "../../project/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";
import { diskError, NodeFileSystem, setUpGit } from "../node/index.ts";
import { PROBLEM } from "./exit-status.ts";

/** Git's files have made-up names, so each is called by its part too. */
async function readSide(path: string, part: string): Promise<SceneText> {
  const name = `${part} (${path})`;
  const bytes = await readFile(path).catch((error: unknown) =>
    Promise.reject(diskError("read", path, error)),
  );
  const text = decodeText(bytes, name);
  // Both branches added the file.
  if (part === "base" && text.trim() === "")
    return { name, text: JSON.stringify({ plinth: FORMAT_VERSION }) };
  const content = parseJsonText(text, name);
  if (!isObject(content) || !isList(content.nodes))
    throw new UserError(`${name} is not a scene: it has no list of nodes.`);
  const loss = part !== "base" && findLossInRewriting(text, name);
  if (loss) console.error(`warning: ${loss}`);
  return { name, text };
}

function lineFor({ kind, id, name, conflict }: FoundConflict): string {
  const record = kind === "scene" ? "the scene" : `${kind} "${name}"${name === id ? "" : ` (${id})`}`;
  return `conflict: ${record}: ${describeConflict(conflict)}`;
}

/** It runs none of the project's code: a merge may be of a stranger's branch. */
export async function mergeFiles(base: string, ours: string, theirs: string): Promise<void> {
  const { text, conflicts } = mergeScenes(new Registry(headlessPlugins), {
    base: await readSide(base, "base"),
    ours: await readSide(ours, "ours"),
    theirs: await readSide(theirs, "theirs"),
  });
  const folder = await NodeFileSystem.open(dirname(resolve(ours)));
  await folder.write(basename(ours), new TextEncoder().encode(text), "any");
  if (conflicts.length === 0) return;
  console.log(conflicts.map(lineFor).join("\n"));
  console.error(
    "The scene holds both sides and still opens. Choose between them in the editor's Problems panel.",
  );
  process.exitCode = PROBLEM;
}

export async function setUpMerging(folder: string): Promise<void> {
  await readManifest(await NodeFileSystem.open(folder));
  await setUpGit(folder);
  console.error("Git now merges this project's scenes by node and field.");
}
