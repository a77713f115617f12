import { randomBytes } from "node:crypto";
import { access, constants, link, open, readdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "../../plugin/index.ts";
import { errorCode, undefinedIfMissing } from "./disk-errors.ts";

interface WriteOptions {
  /** What messages call the file. */
  readonly name: string;
  /** Fails with EEXIST if there is a file, even one that another program makes at the last moment. */
  readonly exclusive?: boolean;
  /** Runs once the bytes are safe on disk, just before they take the file's place. Throwing stops that. */
  readonly beforeCommit?: () => Promise<void>;
}

/** Whatever fails, and whenever, the file holds either all its old bytes or all the new ones. */
export async function writeAtomically(
  target: string,
  bytes: Uint8Array,
  options: WriteOptions,
): Promise<void> {
  const mode = options.exclusive ? undefined : await modeToKeep(target, options.name);
  // The dot keeps it out of listings, and a name of its own can't outgrow the longest that the disk allows.
  const temporary = join(dirname(target), `.plinth-${process.pid}-${randomBytes(6).toString("hex")}.tmp`);
  try {
    await writeAndFlush(temporary, bytes, mode);
    await options.beforeCommit?.();
    await (options.exclusive ? linkIntoPlace(temporary, target) : rename(temporary, target));
  } finally {
    await rm(temporary, { force: true }).catch(() => undefined);
  }
  await flushFolder(dirname(target));
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

/** Removes from a folder what writes left behind when their processes were killed. */
export async function sweepTemporaries(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const writer = /^\.plinth-(\d+)-[0-9a-f]{12}\.tmp$/.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) await rm(join(folder, name), { force: true });
  }
}

/** A rename would replace a read-only file without complaint, so the mark is checked here. */
async function modeToKeep(target: string, name: string): Promise<number | undefined> {
  const existing = await stat(target).catch(undefinedIfMissing);
  if (!existing) return undefined;
  if (existing.isDirectory()) throw new UserError(`Can't write ${name}: it is a folder.`);
  if (!existing.isFile()) throw new UserError(`Can't write ${name}: it is not an ordinary file.`);
  if ((existing.mode & 0o222) === 0) {
    throw new UserError(`Can't write ${name}: it is read-only. Make it writable, or use another name.`);
  }
  await access(target, constants.W_OK);
  return existing.mode & 0o777;
}

async function writeAndFlush(path: string, bytes: Uint8Array, mode: number | undefined): Promise<void> {
  const file = await open(path, "wx", mode);
  try {
    // The umask has trimmed the mode that `open` was given.
    if (mode !== undefined) await file.chmod(mode).catch(() => undefined);
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

async function linkIntoPlace(temporary: string, target: string): Promise<void> {
  try {
    await link(temporary, target);
  } catch (error) {
    // FAT and some network disks have no hard links. There, the caller's own check has to do.
    if (errorCode(error) === "EEXIST") throw error;
    await rename(temporary, target);
  }
}

/** Makes the rename itself survive a power cut. Windows can't open a folder, and does not need to. */
async function flushFolder(path: string): Promise<void> {
  const folder = await open(path, "r").catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}
