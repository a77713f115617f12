import { execFile } from "node:child_process";
import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../plugin/index.ts";
import { SCENE_SUFFIX } from "../../project/index.ts";
import { diskError, errorCode, undefinedIfMissing } from "./disk-errors.ts";
import { COMMAND_FILE } from "./installation.ts";

const ATTRIBUTE = `*${SCENE_SUFFIX} merge=plinth`;

async function git(folder: string, ...args: string[]): Promise<void> {
  try {
    await promisify(execFile)("git", args, { cwd: folder });
  } catch (error) {
    if (errorCode(error) === "ENOENT") throw new UserError("Git is not installed.");
    throw new UserError(`Git failed: ${String((error as { stderr?: string }).stderr).trim()}`);
  }
}

/** For the shell that git hands the driver to, once it has filled in its own percent signs. */
function quoted(path: string): string {
  return `'${path.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
}

/**
 * A driver that can't start leaves ours alone in the file, where it looks merged. So if this installation has gone,
 * git's own merge stands in.
 */
function driverCommand(): string {
  const [node, command] = [quoted(process.execPath), quoted(COMMAND_FILE)];
  return `if [ -f ${node} ] && [ -f ${command} ]; then ${node} ${command} merge %O %A %B; else git merge-file %A %O %B; fi`;
}

async function addAttribute(folder: string): Promise<void> {
  const path = join(folder, ".gitattributes");
  try {
    const text = (await readFile(path, "utf8").catch(undefinedIfMissing)) ?? "";
    if (text.split(/\r?\n/).includes(ATTRIBUTE)) return;
    await appendFile(path, `${text === "" || text.endsWith("\n") ? "" : "\n"}${ATTRIBUTE}\n`);
  } catch (error) {
    throw diskError("write", path, error);
  }
}

/** Has git merge a project's scenes with `plinth merge`. A folder that is in no repository becomes one. */
export async function setUpGit(folder: string): Promise<void> {
  await addAttribute(folder);
  await git(folder, "rev-parse", "--git-dir").catch(() => git(folder, "init", "--quiet"));
  await git(folder, "config", "--local", "merge.plinth.name", "Plinth scenes");
  await git(folder, "config", "--local", "merge.plinth.driver", driverCommand());
}
