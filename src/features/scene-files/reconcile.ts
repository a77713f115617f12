// A scene and its file have both changed. Whichever way that is settled, both sides can be had back: what the file
// brings is an undo step, and a file that is passed over is copied to the trash.
import {
  blockNamesIn,
  ChangeSet,
  decodeText,
  describeConflict,
  type LoadedScene,
  mergeScenes,
  readScene,
  settingsTable,
  snapshotOf,
  snapshotWith,
} from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { type FileContent, hideLocalFolderFromGit, LOCAL_FOLDER } from "../../project/index.ts";
import { differences, takeChanges } from "./differences.ts";

export const TAKES = ["merge", "mine", "theirs"] as const;
export type Take = (typeof TAKES)[number];

interface FoundFile {
  readonly path: string;
  readonly file: FileContent;
}
export type ReadableVersion = FoundFile & { readonly scene: LoadedScene };

/** Someone else's version of a tab's file. */
export type DiskVersion = ReadableVersion | (FoundFile & { readonly problem: string });

export interface Reconciled {
  /** One sentence for each that a merge left. */
  readonly conflicts: readonly string[];
}

export function parseDiskVersion({ registry }: Editor, path: string, file: FileContent): DiskVersion {
  try {
    return { path, file, scene: readScene(registry, decodeText(file.bytes, path), path) };
  } catch (error) {
    return { path, file, problem: messageOf(error) };
  }
}

/** Undefined if the file is as the tab last saw it, or is gone, so that a save would replace nothing. */
export async function readDiskVersion(editor: Editor, tab: SceneTab): Promise<DiskVersion | undefined> {
  const { path } = tab;
  if (path === undefined)
    throw new UserError(`${tab.title} has never been saved, so it has no file to read.`);
  const file = await editor.project.files.read(path);
  return file && file.version !== tab.version ? parseDiskVersion(editor, path, file) : undefined;
}

/** A tab's camera and tools are made for one space, so no step can change it. */
export function isInOtherSpace(tab: SceneTab, { document }: LoadedScene): boolean {
  return (document.get(settingsTable, "scene")?.values.space === "2d") !== tab.scene.is2d;
}

/** Makes a version of the file the one that the tab descends from. `ahead` leads from that to the tab's records. */
export function descend(
  tab: SceneTab,
  { path, file }: ReadableVersion,
  id: string | undefined,
  ahead = new ChangeSet(),
): void {
  const blocks = blockNamesIn(decodeText(file.bytes, path));
  const ancestor = { origin: file.version, baseline: tab.document.baseline(ahead), blocks };
  tab.descendFrom(file.version, ancestor, id, ahead.isEmpty);
}

function takeIn(
  editor: Editor,
  tab: SceneTab,
  theirs: ReadableVersion,
  content: LoadedScene,
  label: string,
): void {
  const { registry, log } = editor;
  try {
    if (isInOtherSpace(tab, content))
      throw new UserError(`It is no longer a ${tab.scene.space.toUpperCase()} scene.`);
    takeChanges(tab.document, differences(registry, tab.document, content.document), {
      label,
      companion: tab.takingsIn.companionFor(theirs.file.version),
    });
  } catch (error) {
    throw new UserError(
      `${theirs.path} can't be taken in, and nothing has changed. ${messageOf(error)} Mend the file, or keep your edits with Save As.`,
      { cause: error },
    );
  }
  descend(tab, theirs, content.sceneId, differences(registry, theirs.scene.document, tab.document));
  for (const warning of theirs.scene.warnings) log.warn(warning);
}

function merge(editor: Editor, tab: SceneTab, theirs: ReadableVersion): Reconciled {
  const { registry, log, remarked } = editor;
  const { path } = theirs;
  const { document, sceneId, ancestor } = tab;
  const merged = mergeScenes(registry, {
    base: snapshotWith(document, sceneId, ancestor.baseline.changes(), "before"),
    ours: snapshotOf(document, sceneId),
    theirs: { text: decodeText(theirs.file.bytes, path), name: path },
  });
  takeIn(editor, tab, theirs, readScene(registry, merged.text, path), "Merge with Disk");
  const conflicts = merged.conflicts.map(
    ({ kind, name, conflict }) => `The ${kind} "${name}": ${describeConflict(conflict)}`,
  );
  const count = `${conflicts.length} conflict${conflicts.length === 1 ? "" : "s"}`;
  if (conflicts.length === 0) remarked.emit(`Merged the changes to ${path}`);
  else log.warn(`Merging ${path} left ${count}, with both values kept. See Problems. ${conflicts[0]}`);
  return { conflicts };
}

async function copyToTrash({ project, log }: Editor, { path, file }: DiskVersion): Promise<void> {
  const copy = `${LOCAL_FOLDER}/trash/${new Date().toISOString().replaceAll(/[:.]/g, "-")}/${path}`;
  await hideLocalFolderFromGit(project.files);
  await project.files.write(copy, file.bytes, "any");
  log.info(`The next save replaces ${path}. What it holds now is kept in ${copy}.`);
}

export async function reconcile(
  editor: Editor,
  tab: SceneTab,
  theirs: DiskVersion | undefined,
  take: Take,
): Promise<Reconciled> {
  if (!theirs) {
    if (tab.rival && tab.rival.kind !== "deleted") tab.noteRival(undefined);
    return { conflicts: [] };
  }
  if (take === "mine") {
    await copyToTrash(editor, theirs);
    tab.document.openTransaction?.cancel();
    if ("scene" in theirs)
      descend(tab, theirs, tab.sceneId, differences(editor.registry, theirs.scene.document, tab.document));
    // A file that can't be read is no base for a later merge.
    tab.descendFrom(theirs.file.version, tab.ancestor, tab.sceneId, false);
    return { conflicts: [] };
  }
  if ("problem" in theirs) throw new UserError(`${theirs.problem} Until then, only "mine" can be taken.`);
  tab.document.openTransaction?.cancel();
  if (take === "merge") return merge(editor, tab, theirs);
  takeIn(editor, tab, theirs, theirs.scene, "Take Theirs");
  return { conflicts: [] };
}
