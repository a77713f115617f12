import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { UserError } from "../../plugin/index.ts";
import { normalisePath } from "../../project/index.ts";
import { undefinedIfMissing } from "./disk-errors.ts";

export function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Git runs what it finds in there. Windows also knows the folder as ".git.", ".git::$…" and "GIT~1". */
export function isInGitFolder(root: string, path: string): boolean {
  return relative(root, path)
    .split(sep)
    .some((part) => /^(\.git[. ]*|git~1)(:.*)?$/i.test(part));
}

export interface Location {
  /** On disk, with every link followed. */
  readonly real: string;
  /** True if a link on the way leads to nothing, so that nobody can tell where a write would land. */
  readonly dangling: boolean;
}

/** Where a project's path is on disk, whether or not it exists. Refuses any that leaves the project. */
export async function locate(root: string, path: string): Promise<Location> {
  const missing: string[] = [];
  let dangling = false;
  let nearest = join(root, normalisePath(path));
  let found = await realpath(nearest).catch(undefinedIfMissing);
  while (found === undefined) {
    if (relative(root, nearest) === "") throw vanished(root);
    // Whatever else is there by now was made since, by another write.
    dangling ||= (await lstat(nearest).catch(undefinedIfMissing))?.isSymbolicLink() === true;
    missing.unshift(basename(nearest));
    nearest = dirname(nearest);
    found = await realpath(nearest).catch(undefinedIfMissing);
  }
  const real = join(found, ...missing);
  if (!isInside(root, real)) {
    throw new UserError(`${path} leads outside the project folder through a link. Copy it into the project.`);
  }
  if (isInGitFolder(root, real)) throw new UserError(`${path} belongs to git, and Plinth leaves it alone.`);
  return { real, dangling };
}

export function vanished(root: string): UserError {
  return new UserError(`The project folder ${root} is gone. Put it back and try again.`);
}
