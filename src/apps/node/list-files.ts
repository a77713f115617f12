import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { FileEntry } from "../../project/index.ts";
import { isInGitFolder, isInside } from "./confinement.ts";

interface Place {
  readonly real: string;
  /** As the listing names it. Empty for the root. */
  readonly path: string;
  readonly throughLink: boolean;
}

/** Lists the files of a build in its folder, which is then no part of the project. */
export const BUILD_MARK = ".plinth-build";

function isListed(name: string): boolean {
  return !name.startsWith(".") && name !== "node_modules";
}

/** The files below a real path. What can't be read, or goes away meanwhile, is left out. */
export async function listFiles(root: string): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];

  async function visitFolder(folder: Place): Promise<void> {
    const children = await readdir(folder.real, { withFileTypes: true });
    if (folder.path !== "" && children.some(({ name }) => name === BUILD_MARK)) return;
    const visits = children
      .filter(({ name }) => isListed(name))
      .map((child) => visit(folder, child.name, child.isSymbolicLink()));
    await Promise.allSettled(visits);
  }

  async function visit(folder: Place, name: string, isLink: boolean): Promise<void> {
    const real = isLink ? await realpath(join(folder.real, name)) : join(folder.real, name);
    if (isLink && (!isInside(root, real) || isInGitFolder(root, real))) return;
    const path = folder.path === "" ? name : `${folder.path}/${name}`;
    const found = await stat(real);
    if (found.isFile()) entries.push({ path, size: found.size, modified: found.mtimeMs });
    // A link to a folder above itself, or links that lead on to each other, would never end.
    const mayLoop = isLink && (folder.throughLink || isInside(real, folder.real));
    if (found.isDirectory() && !mayLoop) {
      await visitFolder({ real, path, throughLink: isLink || folder.throughLink });
    }
  }

  await visitFolder({ real: root, path: "", throughLink: false });
  return entries.sort((a, b) => (a.path < b.path ? -1 : 1));
}
