// A scene and its blocks are saved as one unit. Blocks are named by their content, so writing them first harms no
// scene, and putting the scene's file in place commits the save. Only then are the blocks that it dropped moved away.
import { blockNamesIn, decodeText } from "../document/index.ts";
import { BLOCK_FOLDER, blockPath } from "./block-file.ts";
import { LOCAL_BLOCKS } from "./block-store.ts";
import { hideLocalFolderFromGit } from "./local-files.ts";
import { hasSuffix, SIDECAR_SUFFIX } from "./paths.ts";
import { severalAtOnce } from "./pending-work.ts";
import type { Project } from "./project.ts";

const turns = new WeakMap<Project, Promise<unknown>>();
const keptLocally = new WeakMap<Project, Set<string>>();

/** One save must not move away what another has just found to be there. */
function inTurn<T>(project: Project, work: () => Promise<T>): Promise<T> {
  const result = (turns.get(project) ?? Promise.resolve()).then(work);
  turns.set(
    project,
    result.catch(() => undefined),
  );
  return result;
}

async function writeBlocks(
  { files, blocks }: Project,
  names: readonly string[],
  folder: string,
): Promise<void> {
  await severalAtOnce(names, async (name) => {
    await blocks.load(name).catch(() => undefined);
    const bytes = blocks.fileOf(name);
    if (bytes) await files.write(blockPath(name, folder), bytes, "any");
  });
}

async function unsavedAmong({ files, blocks }: Project, names: ReadonlySet<string>): Promise<string[]> {
  if (names.size === 0) return [];
  const present = new Set((await files.list()).map(({ path }) => path));
  return [...names].filter((name) => !present.has(blockPath(name)) || blocks.isDamagedOnDisk(name));
}

/** They are moved and not deleted, so a scene that comes back from the trash or from another tab still finds them. */
async function putAwayOrphans({ files }: Project, dropped: Set<string>): Promise<void> {
  const paths = (await files.list()).map(({ path }) => path);
  for (const path of paths.filter((one) => hasSuffix(one, ".json") && !hasSuffix(one, SIDECAR_SUFFIX))) {
    const file = dropped.size > 0 ? await files.read(path) : undefined;
    for (const name of blockNamesIn(file ? decodeText(file.bytes, path) : "")) dropped.delete(name);
  }
  if (dropped.size > 0) await hideLocalFolderFromGit(files);
  const present = new Set(paths);
  await severalAtOnce(
    [...dropped].filter((name) => present.has(blockPath(name))),
    (name) =>
      files
        .move(blockPath(name), blockPath(name, LOCAL_BLOCKS))
        // A move never replaces a file, and the same block may have been put away before.
        .catch(() => files.move(blockPath(name), blockPath(name, `${LOCAL_BLOCKS}/${Date.now()}`))),
  );
}

/** Writes the blocks that a text names, and then calls `commit` to write the text. Its file named `before` until now. */
export function saveWithBlocks<T>(
  project: Project,
  names: ReadonlySet<string>,
  commit: () => Promise<T>,
  before: Iterable<string> = [],
): Promise<T> {
  if (names.size === 0 && project.blocks.size === 0) return commit();
  return inTurn(project, async () => {
    await writeBlocks(project, await unsavedAmong(project, names), BLOCK_FOLDER);
    const result = await commit();
    const dropped = new Set([...before].filter((name) => !names.has(name)));
    // The save has succeeded, and a block that stays behind only takes room.
    if (dropped.size > 0) await putAwayOrphans(project, dropped).catch(() => undefined);
    return result;
  });
}

/** For a copy of an unsaved scene in the local folder, which another page must be able to open. */
export async function keepBlocksLocally(project: Project, text: string): Promise<void> {
  const kept = keptLocally.get(project) ?? new Set<string>();
  keptLocally.set(project, kept);
  const names = await unsavedAmong(
    project,
    new Set([...blockNamesIn(text)].filter((name) => !kept.has(name))),
  );
  if (names.length > 0) await hideLocalFolderFromGit(project.files);
  await writeBlocks(project, names, LOCAL_BLOCKS);
  for (const name of names) kept.add(name);
}
