import { z } from "zod";
import { commands, type Dialogs, defineCommand, type Editor } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import {
  hideLocalFolderFromGit,
  LOCAL_FOLDER,
  MANIFEST_FILE,
  normalisePath,
  ownerOfSidecar,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";
import { filesUnder, findUsers } from "../asset-files/commands.ts";

const TRASH = `${LOCAL_FOLDER}/trash`;
const MOST_NAMED = 6;

function nameSome(paths: readonly string[]): string {
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "";
  return paths.slice(0, MOST_NAMED).join(", ") + more;
}

function refuseUnlessFree({ project, tabs }: Editor, path: string): void {
  if (!project.listing.value.has(path)) throw new UserError(`${path} does not exist.`);
  if (path === MANIFEST_FILE)
    throw new UserError(`${path} is what makes this folder a project, so it stays.`);
  if (tabs.find(path)) throw new UserError(`${path} is open. Close its tab first.`);
}

async function confirm(editor: Editor, dialogs: Dialogs, paths: readonly string[]): Promise<boolean> {
  const found = await editor.project.work.run("Looking for users", () => findUsers(editor, paths));
  const users = found.map(({ path }) => path);
  const used = users.length > 0 ? `Used by ${nameSome(users)}.` : "No scene or resource refers to it.";
  const answer = await dialogs.choose({
    title: paths.length === 1 ? "Delete this file?" : `Delete ${paths.length} files?`,
    message: `${nameSome(paths)} will be moved to ${TRASH}. ${paths.length > 1 ? used.replace(/it\.$/, "them.") : used}`,
    choices: [{ id: "delete", label: "Move to Trash", tone: users.length > 0 ? "danger" : "primary" }],
  });
  return answer !== undefined;
}

async function moveToTrash({ project }: Editor, paths: readonly string[]): Promise<string> {
  const folder = `${TRASH}/${new Date().toISOString().replaceAll(/[:.]/g, "-")}`;
  const withSidecars = new Set(paths.flatMap((path) => [path, path + SIDECAR_SUFFIX]));
  try {
    await hideLocalFolderFromGit(project.files);
    for (const path of withSidecars) {
      if (project.listing.value.has(path)) await project.files.move(path, `${folder}/${path}`);
    }
  } finally {
    await project.refresh();
  }
  return folder;
}

const deleteAssets = defineCommand({
  id: "asset.delete",
  title: "Delete Files",
  args: z.strictObject({ paths: z.array(z.string()).min(1) }),
  async run({ editor, dialogs }, args) {
    await editor.project.refresh();
    const paths = args.paths.map(normalisePath).flatMap((path) => {
      const inside = filesUnder(editor.project, path).filter((file) => !ownerOfSidecar(file));
      return inside.length > 0 ? inside : path;
    });
    for (const path of paths) refuseUnlessFree(editor, path);
    if (dialogs && !(await confirm(editor, dialogs, paths))) return undefined;
    const folder = await editor.project.work.run("Deleting files", () => moveToTrash(editor, paths));
    editor.log.info(`Moved ${nameSome(paths)} to ${folder}.`);
    editor.remarked.emit(`Moved to ${TRASH}`);
    return folder;
  },
});

export const trashCommands = definePlugin({
  id: "trash/commands",
  requires: ["asset-files/commands"],
  activate: (context) => context.add(commands, deleteAssets),
});
