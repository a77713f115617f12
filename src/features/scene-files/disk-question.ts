import type { Choice, Dialogs, Editor, SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type DiskVersion, type Reconciled, readDiskVersion, reconcile, type Take } from "./reconcile.ts";

const KEEP_MINE: Choice<Take> = { id: "mine", label: "Keep Mine" };

/** A save and the change itself may both lead here, and one answer serves both. */
const openQuestions = new WeakMap<SceneTab, Promise<Reconciled | undefined>>();

function ask(dialogs: Dialogs, theirs: DiskVersion): Promise<Take | undefined> {
  const title = "The file has changed on disk";
  if ("problem" in theirs) {
    const message = `${theirs.problem} Or choose Keep Mine, which lets your next save replace the file and puts a copy in the trash.`;
    return dialogs.choose({ title, message, choices: [KEEP_MINE] });
  }
  return dialogs.choose<Take>({
    title,
    message: `Something else has changed ${theirs.path}, and you have unsaved changes. Merge keeps both. Take Theirs drops yours, and Undo brings them back. Keep Mine lets your next save replace theirs, and puts a copy in the trash.`,
    choices: [
      KEEP_MINE,
      { id: "theirs", label: "Take Theirs" },
      { id: "merge", label: "Merge", tone: "primary" },
    ],
  });
}

/** Merging and taking suit any version that can be read. Nobody has agreed to replace one that came later. */
function answerHolds(take: Take, asked: DiskVersion, now: DiskVersion): boolean {
  return now.file.version === asked.file.version || (take !== "mine" && "scene" in now);
}

async function askUntilSettled(
  editor: Editor,
  tab: SceneTab,
  dialogs: Dialogs,
): Promise<Reconciled | undefined> {
  const { work } = editor.project;
  const read = (): Promise<DiskVersion | undefined> =>
    work.run("Reading the scene", () => readDiskVersion(editor, tab));
  let take: Take | undefined;
  let asked: DiskVersion | undefined;
  let theirs = await read();
  while (theirs && !(take && asked && answerHolds(take, asked, theirs))) {
    asked = theirs;
    tab.noteRival({ kind: "scene" in asked ? "changed" : "unreadable", version: asked.file.version });
    const { held } = tab.document;
    if (held) throw new UserError(`${asked.path} has changed on disk. ${held.reason}.`);
    take = await ask(dialogs, asked);
    if (take === undefined || !editor.tabs.all.value.includes(tab)) return undefined;
    theirs = await read();
  }
  return work.run("Taking in the scene", () => reconcile(editor, tab, theirs, take ?? "merge"));
}

export function isBeingAsked(tab: SceneTab): boolean {
  return openQuestions.has(tab);
}

/** Offers Merge, Keep Mine and Take Theirs, and does it. Undefined if the question is dismissed. */
export function askToReconcile(
  editor: Editor,
  tab: SceneTab,
  dialogs: Dialogs,
): Promise<Reconciled | undefined> {
  const question =
    openQuestions.get(tab) ?? askUntilSettled(editor, tab, dialogs).finally(() => openQuestions.delete(tab));
  openQuestions.set(tab, question);
  return question;
}
