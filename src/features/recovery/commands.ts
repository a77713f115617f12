import { z } from "zod";
import { commands, defineCommand, type Editor, menuItems, whileEditing } from "../../editor/index.ts";
import { type Dispose, definePlugin, disposeAll } from "../../plugin/index.ts";
import { forEachIn, recovery } from "./recovery.ts";
import { sceneWork } from "./scene-work.ts";

const ONE_OR_ALL = z.strictObject({ name: z.string().optional() });

const nothingOnOffer = (editor: Editor): string | undefined =>
  editor.service(recovery).offers.value.length > 0 ? undefined : "No unsaved work was left behind";

const list = defineCommand({
  id: "recovery.list",
  title: "Look for Unsaved Work",
  needsBrowser: true,
  async run({ editor }) {
    const offers = await editor.project.work.run("Looking for unsaved work", () =>
      editor.service(recovery).look(),
    );
    return offers.map(({ name, modified, header: { title, path } }) => ({ name, title, path, modified }));
  },
  readOnly: true,
});

const restore = defineCommand({
  id: "recovery.restore",
  title: "Restore Unsaved Work",
  needsBrowser: true,
  needsRest: true,
  args: ONE_OR_ALL,
  disabled: nothingOnOffer,
  run: ({ editor }, { name }) =>
    editor.project.work.run("Restoring unsaved work", () => editor.service(recovery).restore(name)),
});

const discard = defineCommand({
  id: "recovery.discard",
  title: "Discard Work Left Unsaved",
  needsBrowser: true,
  args: ONE_OR_ALL,
  disabled: nothingOnOffer,
  run({ editor }, { name }) {
    editor.service(recovery).discard(name);
    editor.remarked.emit("The unsaved work is in .plinth/trash/journal");
  },
});

function journalScenes(editor: Editor): Dispose | undefined {
  const { host, tabs, project } = editor;
  if (!host.journals) return undefined;
  const service = editor.service(recovery);
  return disposeAll(
    host.journals.closing.subscribe(service.flush),
    service.offers.subscribe(() => editor.commandStateChanged.emit()),
    forEachIn(tabs.all, (tab) => service.keep(sceneWork(tab), tab.statusChanged, project.moved)),
  );
}

export const recoveryCommands = definePlugin({
  id: "recovery/commands",
  requires: ["scene-files/commands"],
  activate(context) {
    context.add(commands, list, restore, discard);
    context.add(menuItems, { menu: "file", group: "9 close", command: restore.id });
    whileEditing(context, journalScenes);
  },
});
