// A journal is laid over the scene as it stands, which may not be as it stood: its file may have been pulled, or
// edited here before the offer was taken. Where the records that it touched have changed, the two are merged.
import {
  type Change,
  type ChangeSet,
  type Document,
  decodeText,
  findParentProblem,
  mergeScenes,
  type NodeRecord,
  nodeTable,
  outerId,
  readScene,
  type SceneSnapshot,
  snapshotOf,
  snapshotWith,
  type Table,
} from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import { decodeBlock } from "../../project/index.ts";
import { areSavedAlike, differences, takeChanges } from "../scene-files/commands.ts";
import type { Header, JournalContent } from "./journal-file.ts";
import { changesOf } from "./scene-work.ts";

const STEP = { label: "Restore Unsaved Work" };

function holds(
  registry: Registry,
  document: Document,
  changes: ChangeSet,
  side: "before" | "after",
): boolean {
  const differs = (table: Table, change: Change): boolean =>
    !areSavedAlike(registry, table, document.get(table, change.id), change[side]);
  return !changes.some(differs);
}

/** It follows a file that has moved. */
async function pathOf({ project }: Editor, { path, sceneId }: Header): Promise<string | undefined> {
  if (path === undefined) return undefined;
  return project.ids.resolve(sceneId === undefined ? { path } : { path, asset: sceneId });
}

/** True if the page died between a save and the removal of its journal. */
export async function isSavedAlready(editor: Editor, { header, entries }: JournalContent): Promise<boolean> {
  const { registry, project, tabs } = editor;
  const path = await pathOf(editor, header);
  if (path === undefined) return entries.length === 0;
  const tab = tabs.find(path);
  if (tab && !tab.modified) return holds(registry, tab.document, changesOf(entries), "after");
  const file = await project.files.read(path);
  const saved = file && readScene(registry, decodeText(file.bytes, path), path);
  return saved !== undefined && holds(registry, saved.document, changesOf(entries), "after");
}

/** A node whose parent has since gone, or has since been put below it, goes to the top level. */
function asTree(restored: SceneSnapshot, present: Document, changes: ChangeSet): SceneSnapshot {
  const edited = new Map(changes.of(nodeTable).flatMap(({ id, after }) => (after ? [[id, after]] : [])));
  const all = new Map([...present.all(nodeTable), ...edited]);
  for (;;) {
    let node = findParentProblem(all, edited.values())?.node;
    if (!node) return { ...restored, nodes: restored.nodes.map((one) => edited.get(one.id) ?? one) };
    while (!edited.has(node.id)) node = all.get(outerId(node.parent ?? "")) as NodeRecord;
    for (const records of [all, edited]) records.set(node.id, { ...node, parent: null });
  }
}

function mergeInto(
  { registry, log }: Editor,
  { document, sceneId, title }: SceneTab,
  changes: ChangeSet,
): void {
  const { text, conflicts } = mergeScenes(registry, {
    base: snapshotWith(document, sceneId, changes, "before"),
    ours: asTree(snapshotWith(document, sceneId, changes, "after"), document, changes),
    theirs: snapshotOf(document, sceneId),
  });
  takeChanges(document, differences(registry, document, readScene(registry, text, title).document), STEP);
  if (conflicts.length > 0)
    log.warn(
      `${title} has changed in places that the restored work also changed. Both values are kept: see Problems.`,
    );
}

/** True if the changes fit the scene as it is, which is far quicker than merging. */
function tryToReplay({ registry }: Editor, { document }: SceneTab, changes: ChangeSet): boolean {
  if (!holds(registry, document, changes, "before")) return false;
  try {
    takeChanges(document, changes, STEP);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

async function tabFor(editor: Editor, header: Header): Promise<SceneTab> {
  const path = await pathOf(editor, header);
  if (path !== undefined) return editor.tabs.open(path);
  if (header.path !== undefined)
    editor.log.warn(`${header.path} is gone, so its unsaved work is restored as an untitled scene.`);
  return editor.tabs.openUntitled(header.space);
}

/** As one undo step, and unsaved. */
export async function restoreScene(
  editor: Editor,
  { header, entries, blocks }: JournalContent,
): Promise<void> {
  for (const [name, file] of blocks) {
    const { block, stride } = decodeBlock(name, `The journal of ${header.title}`, file);
    editor.project.blocks.put(block, stride);
  }
  const tab = await tabFor(editor, header);
  const changes = changesOf(entries);
  tab.document.openTransaction?.cancel();
  if (!tryToReplay(editor, tab, changes)) mergeInto(editor, tab, changes);
}
