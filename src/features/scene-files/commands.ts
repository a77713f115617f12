import { z } from "zod";
import { SPACES } from "../../document/index.ts";
import {
  type CommandContext,
  commands,
  defineCommand,
  defineService,
  keyBindings,
  menuItems,
} from "../../editor/index.ts";
import { definePlugin, Signal, UserError } from "../../plugin/index.ts";
import { hasSuffix, SCENE_SUFFIX } from "../../project/index.ts";
import { askToReconcile } from "./disk-question.ts";
import { download } from "./download.ts";
import { readDiskVersion, reconcile, TAKES } from "./reconcile.ts";
import { save, saveAs } from "./saving.ts";

export * from "./differences.ts";
export { followDisk } from "./follow-disk.ts";
export { problemWithPath, scenePath } from "./saving.ts";

/** Fires after each `scene.open`, even of the scene that was already active. */
export const sceneOpened = defineService(() => new Signal());

const newScene = defineCommand({
  id: "scene.new",
  title: "New Scene",
  inTools: true,
  args: z.strictObject({ space: z.enum(SPACES).optional() }),
  run: ({ editor }, { space }) => void editor.tabs.openUntitled(space),
});

async function askForScene({ editor, dialogs }: CommandContext): Promise<string | undefined> {
  if (!dialogs) throw new UserError('scene.open needs {"path": …}.');
  await editor.project.refresh();
  const items = [...editor.project.listing.value.keys()]
    .filter((path) => hasSuffix(path, SCENE_SUFFIX))
    .sort();
  return dialogs.pick({ title: "Open Scene", items, empty: "No scene matches. File › New Scene makes one." });
}

const open = defineCommand({
  id: "scene.open",
  title: "Open Scene…",
  inTools: true,
  args: z.strictObject({ path: z.string().optional() }),
  async run(context, args) {
    const path = args.path ?? (await askForScene(context));
    if (path === undefined) return;
    await context.editor.tabs.open(path);
    context.editor.service(sceneOpened).emit();
    // A script's next line may well name a node inside a model.
    await context.editor.project.work.settled();
  },
});

const saveScene = defineCommand({
  id: "scene.save",
  title: "Save",
  whileTyping: "always",
  args: z.strictObject({ overwrite: z.boolean().optional() }),
  run: async (context, { overwrite }) => void (await save(context, overwrite)),
});

const saveSceneAs = defineCommand({
  id: "scene.saveAs",
  title: "Save As…",
  whileTyping: "always",
  args: z.strictObject({ path: z.string().optional(), overwrite: z.boolean().optional() }),
  run: async (context, { path, overwrite }) => void (await saveAs(context, path, overwrite)),
});

/** True if the tab's unsaved changes, if it has any, were saved or given up. */
async function mayDropTab(context: CommandContext, offerSave: boolean): Promise<boolean> {
  const { tab, dialogs } = context;
  if (tab.saving) await tab.savesEnded();
  if (!tab.modified && tab.rival?.kind !== "deleted") return true;
  if (!dialogs) throw new UserError(`${tab.title} has unsaved changes. Save it, or pass {"discard": true}.`);
  const choice = await dialogs.choose<"save" | "discard">({
    title: "Unsaved changes",
    message: `${tab.title} has changes that are not saved.`,
    choices: [
      { id: "discard", label: "Discard Changes", tone: "danger" },
      ...(offerSave ? [{ id: "save", label: "Save", tone: "primary" } as const] : []),
    ],
  });
  return choice === "save" ? (await save(context)) && !tab.modified : choice === "discard";
}

const close = defineCommand({
  id: "scene.close",
  title: "Close Scene",
  args: z.strictObject({ discard: z.boolean().optional() }),
  async run(context, { discard }) {
    if (discard || (await mayDropTab(context, true))) context.editor.tabs.close(context.tab);
  },
});

const reload = defineCommand({
  id: "scene.reload",
  title: "Reload from Disk",
  args: z.strictObject({ discard: z.boolean().optional() }),
  disabled: ({ tab }) => (tab.path === undefined ? "This scene has never been saved" : undefined),
  async run(context, { discard }) {
    if (discard || (await mayDropTab(context, false))) await context.editor.tabs.reload(context.tab);
  },
});

const reconcileWithDisk = defineCommand({
  id: "scene.reconcile",
  title: "Resolve Change on Disk…",
  needsRest: true,
  args: z.strictObject({ take: z.enum(TAKES).optional() }),
  disabled: ({ tab }) =>
    tab.rival && tab.rival.kind !== "deleted" ? undefined : "The file holds no change that this scene lacks",
  run({ editor, tab, dialogs }, { take }) {
    if (take === undefined) {
      if (dialogs) return askToReconcile(editor, tab, dialogs);
      throw new UserError('scene.reconcile needs {"take": "merge"}, "mine" or "theirs".');
    }
    return editor.project.work.run("Reading the scene", async () =>
      reconcile(editor, tab, await readDiskVersion(editor, tab), take),
    );
  },
});

export const sceneFileCommands = definePlugin({
  id: "scene-files/commands",
  activate(context) {
    context.add(commands, newScene, open, saveScene, saveSceneAs, download, close, reload, reconcileWithDisk);
    context.add(
      keyBindings,
      { chord: "Alt+N", command: newScene.id },
      { chord: "Alt+Shift+N", command: newScene.id, args: { space: "2d" } },
      { chord: "Mod+O", command: open.id },
      { chord: "Mod+S", command: saveScene.id },
      { chord: "Mod+Shift+S", command: saveSceneAs.id },
      { chord: "Alt+W", command: close.id },
    );
    context.add(
      menuItems,
      { menu: "file", group: "1 open", command: newScene.id, icon: "file-plus" },
      {
        menu: "file",
        group: "1 open",
        command: newScene.id,
        args: { space: "2d" },
        label: "New 2D Scene",
        icon: "image",
      },
      { menu: "file", group: "1 open", command: open.id, icon: "folder-open" },
      { menu: "file", group: "2 save", command: saveScene.id, icon: "save" },
      { menu: "file", group: "2 save", command: saveSceneAs.id },
      { menu: "file", group: "2 save", command: download.id },
      { menu: "file", group: "9 close", command: reconcileWithDisk.id },
      { menu: "file", group: "9 close", command: reload.id },
      { menu: "file", group: "9 close", command: close.id },
    );
  },
});
