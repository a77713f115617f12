import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "../../plugin/index.ts";
import { MANIFEST_FILE } from "../../project/index.ts";
import { BUILD_MARK, diskError, undefinedIfMissing, writeAtomically } from "../node/index.ts";
import type { Files } from "./cook-game.ts";

/** Every path that a build writes is of this form, so an altered list can't aim a deletion elsewhere. */
const BUILT_PATH = /^((packages|player)\/[\w-][\w.-]*|index\.html|registry\.json)$/;

async function lastBuildIn(folder: string): Promise<string[]> {
  const text = await readFile(join(folder, BUILD_MARK), "utf8").catch(undefinedIfMissing);
  return (text ?? "").split(/\r?\n/).filter((path) => BUILT_PATH.test(path));
}

/** A build's folder drops out of the project's listing, so it can't be one that has assets or code of its own. */
async function refuseToMix(
  folder: string,
  files: Files,
  ours: readonly string[],
  isInProject: boolean,
): Promise<void> {
  const advice = "Choose an empty folder, or one that Plinth built into before.";
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UserError(`${folder} is a file. ${advice}`);
  if (existsSync(join(folder, MANIFEST_FILE))) throw new UserError(`${folder} is a project. ${advice}`);
  const taken = [...files.keys()].find(
    (path) => !path.includes("/") && !ours.includes(path) && existsSync(join(folder, path)),
  );
  if (taken)
    throw new UserError(`${join(folder, taken)} is not from a build, and would be replaced. ${advice}`);
  const names = (await readdir(folder).catch(undefinedIfMissing)) ?? [];
  if (isInProject && !names.includes(BUILD_MARK) && names.some((name) => !name.startsWith(".")))
    throw new UserError(`${folder} holds files of the project. ${advice}`);
}

async function writeIfChanged(path: string, bytes: Uint8Array): Promise<void> {
  if ((await readFile(path).catch(undefinedIfMissing))?.equals(bytes)) return;
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, bytes, { name: path });
}

/**
 * Replaces the last build in a folder, and leaves any other file there alone. The files that name the others come
 * last, so a build that is cut short leaves the last one playable.
 */
export async function writeOutputFolder(folder: string, files: Files, isInProject: boolean): Promise<void> {
  try {
    const earlier = await lastBuildIn(folder);
    await refuseToMix(folder, files, earlier, isInProject);
    const mark = (paths: readonly string[]): Promise<void> =>
      writeFile(join(folder, BUILD_MARK), `${[...new Set(paths)].sort().join("\n")}\n`);
    await mkdir(folder, { recursive: true });
    await mark([...earlier, ...files.keys()]);
    const inOrder = [...files].sort(([a], [b]) => Number(b.includes("/")) - Number(a.includes("/")));
    for (const [path, bytes] of inOrder) await writeIfChanged(join(folder, path), bytes);
    for (const path of earlier) if (!files.has(path)) await rm(join(folder, path), { force: true });
    await mark([...files.keys()]);
  } catch (error) {
    throw diskError("write", folder, error);
  }
}

/** With `index.html` at its top, as game hosts want. Its dates are fixed, so that its bytes are. */
export async function writeZip(path: string, files: Files): Promise<void> {
  const { zipSync } = await import("fflate");
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const bytes = zipSync(Object.fromEntries(sorted), { mtime: new Date(2000, 0, 1) });
  await writeIfChanged(path, bytes).catch((error: unknown) => {
    throw diskError("write", path, error);
  });
}
