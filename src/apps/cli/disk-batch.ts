import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import {
  type Bytes,
  type ImportBatch,
  isHiddenName,
  type OfferedFile,
} from "../../features/import/commands.ts";
import { UserError } from "../../plugin/index.ts";
import { diskError, isInside, undefinedIfMissing } from "../node/index.ts";

export interface DiskBatch extends ImportBatch {
  /** The files that were named one by one, and not found in a folder. */
  readonly named: ReadonlySet<OfferedFile>;
  /** About the paths that could not be read. */
  readonly errors: readonly string[];
}

/** The files at and below some paths. Those that are in `assets` already keep their place in it. */
export async function collectBatch(paths: readonly string[], assets: string): Promise<DiskBatch> {
  const files: OfferedFile[] = [];
  const named = new Set<OfferedFile>();
  const errors: string[] = [];

  async function visit(source: string, depth: number, above: readonly string[]): Promise<void> {
    try {
      const real = await realpath(source);
      if ((await stat(real)).isDirectory()) {
        // A link back to a folder on the way here would never end.
        const names = above.includes(real) ? [] : (await readdir(real)).filter((name) => !isHiddenName(name));
        for (const name of names.sort()) await visit(join(source, name), depth + 1, [...above, real]);
        return;
      }
      const file = isInside(assets, real)
        ? { source, location: real.split(sep), depth: relative(assets, real).split(sep).length }
        : { source, location: resolve(source).split(sep), depth };
      files.push(file);
      if (depth === 1) named.add(file);
    } catch (error) {
      errors.push(diskError("read", source, error).message);
    }
  }

  for (const path of paths) await visit(path, 1, []);
  const reach = [dirname(assets), ...(await Promise.all(paths.map(kitOf))).flat()];
  const offered = new Set(files.map((file) => file.location));
  return {
    files,
    named,
    errors,
    namesIn,
    read: (location) => readSource(location.join(sep), offered.has(location) ? undefined : reach),
  };
}

/**
 * The folder in which what a path names may have its side files: the one above its own, since kits keep "textures"
 * beside "models". The home folder is no kit, or a model in Downloads could name any picture in Pictures.
 */
async function kitOf(path: string): Promise<string[]> {
  try {
    const own = await realpath((await stat(path)).isDirectory() ? path : dirname(path));
    const home = await realpath(homedir()).catch(() => homedir());
    return [isInside(dirname(own), home) ? own : dirname(own)];
  } catch {
    // It has been reported as unreadable.
    return [];
  }
}

async function namesIn(folder: readonly string[]): Promise<string[]> {
  const path = folder.join(sep) + sep;
  // A folder that can't be listed has nothing to offer, and the file that was looked for is reported.
  return folder.length > 0 && isAbsolute(path) ? (await readdir(path).catch(() => [])).sort() : [];
}

/** A file that was not offered, but only referred to, is read only if it really lies in a folder of `reach`. */
async function readSource(path: string, reach: readonly string[] | undefined): Promise<Bytes | undefined> {
  // A reference that climbed above the disk's root.
  if (!isAbsolute(path)) return undefined;
  try {
    const real = await realpath(path).catch(undefinedIfMissing);
    if (real === undefined) return undefined;
    // Otherwise a link named "texture.png" in a stranger's archive could stand for any private file.
    if (reach && extname(real).toLowerCase() !== extname(path).toLowerCase()) {
      throw new UserError(`${path} is a link to another kind of file.`);
    }
    if (reach && !reach.some((folder) => isInside(folder, real))) return undefined;
    if (!(await stat(real)).isFile()) throw new UserError(`${path} is not an ordinary file.`);
    return new Uint8Array(await readFile(real));
  } catch (error) {
    throw diskError("read", path, error);
  }
}
