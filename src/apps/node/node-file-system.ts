import { createHash } from "node:crypto";
import { lstat, mkdir, readFile, realpath, rename, rmdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { MOST_FILE_BYTES, MOST_TEXT_BYTES, sizeProblem } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  type Expectation,
  FileConflictError,
  type FileContent,
  type FileEntry,
  type FileSystem,
  fileNameOf,
  folderOf,
  hasSuffix,
  meetsExpectation,
  normalisePath,
} from "../../project/index.ts";
import { sweepTemporaries, writeAtomically } from "./atomic-write.ts";
import { isInside, locate, vanished } from "./confinement.ts";
import { diskError, errorCode, undefinedIfMissing } from "./disk-errors.ts";
import { listFiles } from "./list-files.ts";

function versionOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** JSON is read as text, so what could not be opened again is not written either. */
function refuseTooLarge(path: string, bytes: number): void {
  const problem = sizeProblem(bytes, hasSuffix(path, ".json") ? MOST_TEXT_BYTES : MOST_FILE_BYTES);
  if (problem) throw new UserError(`${path} ${problem}`);
}

async function readContent(real: string, path: string): Promise<FileContent | undefined> {
  const found = await stat(real).catch(undefinedIfMissing);
  if (!found) return undefined;
  if (found.isDirectory()) throw new UserError(`Can't read ${path}: it is a folder.`);
  // Reading a pipe would wait for ever.
  if (!found.isFile()) throw new UserError(`Can't read ${path}: it is not an ordinary file.`);
  refuseTooLarge(path, found.size);
  const buffer = await readFile(real).catch(undefinedIfMissing);
  if (!buffer) return undefined;
  // A plain array, because a Buffer's `slice` does not copy.
  const bytes = new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
  return { bytes, version: versionOf(bytes) };
}

/** A project folder on disk. Nothing outside it is read, written or listed, wherever its links lead. */
export class NodeFileSystem implements FileSystem {
  /** The last write that is queued for each real path. */
  private readonly lastWrites = new Map<string, Promise<unknown>>();

  private readonly sweptFolders = new Set<string>();

  private constructor(readonly root: string) {}

  static async open(folder: string): Promise<NodeFileSystem> {
    try {
      const root = await realpath(folder);
      if (!(await stat(root)).isDirectory())
        throw new UserError(`${folder} is a file, not a project folder.`);
      return new NodeFileSystem(root);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw diskError("read", folder, error);
      throw new UserError(`The folder ${folder} does not exist. Make a project with "plinth new DIR".`);
    }
  }

  async list(): Promise<FileEntry[]> {
    try {
      return await listFiles(this.root);
    } catch (error) {
      throw errorCode(error) === "ENOENT" ? vanished(this.root) : diskError("read", this.root, error);
    }
  }

  async read(path: string): Promise<FileContent | undefined> {
    try {
      const { real, dangling } = await locate(this.root, path);
      return dangling ? undefined : await readContent(real, path);
    } catch (error) {
      throw diskError("read", path, error);
    }
  }

  async write(path: string, bytes: Uint8Array, expect: Expectation): Promise<string> {
    refuseTooLarge(path, bytes.length);
    try {
      const { real, dangling } = await locate(this.root, path);
      if (dangling) throw new UserError(`Can't write ${path}: a link on its path leads to nothing.`);
      await this.inTurn(real, () =>
        this.sweepOnce(dirname(real)).then(() => checkAndWrite(real, path, bytes, expect)),
      );
      return versionOf(bytes);
    } catch (error) {
      throw diskError("write", path, error);
    }
  }

  async move(from: string, to: string): Promise<void> {
    try {
      // A link is moved itself, and not what it leads to.
      const path = normalisePath(from);
      await locate(this.root, path);
      const source = join((await locate(this.root, folderOf(path))).real, fileNameOf(path));
      const { real, dangling } = await locate(this.root, to);
      if ((await lstat(source)).isDirectory()) throw new UserError(`Can't move ${from}: it is a folder.`);
      await this.inTurn(real, async () => {
        // On a disk that ignores letter case, a new case of a file's own name finds that file.
        const onlyCase =
          real === source &&
          path !== normalisePath(to) &&
          path.toLowerCase() === normalisePath(to).toLowerCase();
        if (dangling || (!onlyCase && (await lstat(real).catch(undefinedIfMissing))))
          throw new FileConflictError(to, "absent");
        await mkdir(dirname(real), { recursive: true });
        await rename(source, onlyCase ? join(dirname(real), fileNameOf(normalisePath(to))) : real);
      });
      await removeEmptyFolders(this.root, dirname(source));
    } catch (error) {
      throw diskError("move", from, error);
    }
  }

  private async sweepOnce(folder: string): Promise<void> {
    if (this.sweptFolders.has(folder)) return;
    this.sweptFolders.add(folder);
    await sweepTemporaries(folder).catch(() => undefined);
  }

  /** Writes to one file take turns, or two that expect the same version would both pass their check. */
  private async inTurn(real: string, write: () => Promise<void>): Promise<void> {
    const turn = (this.lastWrites.get(real) ?? Promise.resolve()).then(write, write);
    this.lastWrites.set(real, turn);
    try {
      await turn;
    } finally {
      if (this.lastWrites.get(real) === turn) this.lastWrites.delete(real);
    }
  }
}

/** A folder that was renamed file by file must not stay behind. One that still holds anything refuses to go. */
async function removeEmptyFolders(root: string, folder: string): Promise<void> {
  if (folder === root || !isInside(root, folder)) return;
  await rmdir(folder).then(
    () => removeEmptyFolders(root, dirname(folder)),
    () => undefined,
  );
}

async function checkAndWrite(
  real: string,
  path: string,
  bytes: Uint8Array,
  expect: Expectation,
): Promise<void> {
  await mkdir(dirname(real), { recursive: true }).catch((error: unknown) => {
    if (errorCode(error) !== "EEXIST") throw error;
    throw new UserError(`Can't write ${path}: a part of its path is a file, not a folder.`);
  });
  // Checked last of all, so that a change made while a large file was being flushed is still seen.
  const beforeCommit = async (): Promise<void> => {
    const current = expect === "any" ? undefined : await readContent(real, path);
    if (!meetsExpectation(current?.version, expect)) throw new FileConflictError(path, expect);
  };
  try {
    await writeAtomically(real, bytes, { name: path, exclusive: expect === "absent", beforeCommit });
  } catch (error) {
    throw errorCode(error) === "EEXIST" ? new FileConflictError(path, expect) : error;
  }
}
