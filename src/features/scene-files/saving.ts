import { type CommandContext, type Dialogs, newSceneId } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { FileConflictError, hasSuffix, normalisePath, SCENE_SUFFIX, stemOf } from "../../project/index.ts";
import { askToReconcile } from "./disk-question.ts";

/** The path of a scene file, from what a person typed. */
export function scenePath(text: string): string {
  if (/(^|[\\/])$/.test(text.trim())) throw new UserError("Give the scene a name, such as scenes/cave.");
  const path = normalisePath(text.trim());
  const full = hasSuffix(path, SCENE_SUFFIX) ? path : path.replace(/\.(scene|json)$/i, "") + SCENE_SUFFIX;
  if (full.split("/").some((part) => part.startsWith(".") || part === "node_modules")) {
    throw new UserError('Give the scene a name that does not start with a dot, outside "node_modules".');
  }
  if (/[<>:"|?*]/.test(full))
    throw new UserError(`A file name can't contain < > : " | ? or * on every system.`);
  return full;
}

export function problemWithPath(text: string): string | undefined {
  try {
    scenePath(text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Saves to the scene's own file. Gives false if the person backed out. */
export async function save(context: CommandContext, overwrite = false): Promise<boolean> {
  const { tab, dialogs } = context;
  const { path, sceneId } = tab;
  if (path === undefined) return saveAs(context, undefined);
  if (tab.savesWith.size > 0 && !(await saveOtherHalves(context))) return false;
  try {
    await tab.save(overwrite ? { path, sceneId, expect: "any" } : { path, sceneId });
    return true;
  } catch (error) {
    if (!(error instanceof FileConflictError)) throw failedSave(tab.title, error);
    if (dialogs) return settleAndSave(context, dialogs);
    throw new UserError(
      `${error.message} Nothing was saved. Run scene.reconcile with {"take": "merge"} and save again, or use scene.saveAs, or pass {"overwrite": true}.`,
    );
  }
}

/** An override that was applied is gone from this scene, so it must be in its prefab's file first. */
async function saveOtherHalves(context: CommandContext): Promise<boolean> {
  const { tab, editor } = context;
  for (const other of [...tab.savesWith]) {
    tab.savesWith.delete(other);
    const isDue = other.modified && editor.tabs.all.value.includes(other);
    let saved = !isDue;
    try {
      saved ||= await save({ ...context, tab: other });
    } finally {
      if (!saved) tab.savesWith.add(other);
    }
    if (!saved) return false;
  }
  return true;
}

function failedSave(title: string, error: unknown): UserError {
  return new UserError(`${title} was not saved. ${messageOf(error)}`, { cause: error });
}

async function settleAndSave(context: CommandContext, dialogs: Dialogs): Promise<boolean> {
  const outcome = await askToReconcile(context.editor, context.tab, dialogs);
  // Conflicts are for a person to look at before they reach the file.
  if (!outcome || outcome.conflicts.length > 0) return false;
  return context.tab.dirty ? save(context) : true;
}

/** Saves under a new name, which is asked for if none is given. Gives false if the person backed out. */
export async function saveAs(
  context: CommandContext,
  wanted: string | undefined,
  overwrite = false,
): Promise<boolean> {
  const { editor, tab, dialogs } = context;
  const typed = wanted ?? (await askForPath(context));
  if (typed === undefined) return false;
  const path = scenePath(typed);
  if (path === tab.path) return save(context, overwrite);
  if (editor.tabs.find(path)) throw new UserError(`${path} is open in another tab. Close that tab first.`);

  if (tab.savesWith.size > 0 && !(await saveOtherHalves(context))) return false;
  // A copy must not share its original's id.
  const sceneId = tab.path === undefined ? tab.sceneId : newSceneId();
  try {
    await tab.save({ path, sceneId, expect: overwrite ? "any" : "absent" });
  } catch (error) {
    if (!(error instanceof FileConflictError)) throw failedSave(tab.title, error);
    if (!dialogs) throw new UserError(`${error.message} Choose another path, or pass {"overwrite": true}.`);
    const choice = await dialogs.choose({
      title: "Replace the scene?",
      message: `${path} already exists. Replacing it loses what it holds now.`,
      choices: [{ id: "replace", label: "Replace", tone: "danger" }],
    });
    return choice !== undefined && saveAs(context, path, true);
  }
  await editor.project.refresh();
  return true;
}

function askForPath({ tab, dialogs }: CommandContext): Promise<string | undefined> {
  if (!dialogs) throw new UserError(`${tab.title} needs a path. Run scene.saveAs with {"path": …}.`);
  return dialogs.askText({
    title: "Save Scene As",
    label: "Path in the project",
    initial: tab.path ?? `scenes/${stemOf(tab.title).toLowerCase().replaceAll(" ", "-")}${SCENE_SUFFIX}`,
    confirm: "Save",
    check: problemWithPath,
  });
}
