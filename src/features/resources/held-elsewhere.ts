import type { Document } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { readJsonObject } from "../../project/index.ts";
import { findUsers } from "../asset-files/commands.ts";
import { inlineIdsIn, slotCount } from "./slots.ts";

/** Which of a scene's inline resources another file holds, as a copy of a node inside a prefab may. */
export async function heldElsewhere(
  editor: Editor,
  document: Document,
  ids: readonly string[],
): Promise<ReadonlySet<string>> {
  const { tabs, project } = editor;
  const held = new Set<string>();
  const home = tabs.all.value.find((tab) => tab.document === document)?.path;
  if (home === undefined || ids.length === 0) return held;
  await project.work.run("Looking for users", async () => {
    for (const { path } of await findUsers(editor, [home])) {
      const open = tabs.all.value.find((tab) => (tab.path ?? tab.title) === path);
      const stored = open ? [] : inlineIdsIn(await readJsonObject(project.files, path));
      for (const id of ids) {
        const name = `${home}#${id}`;
        if (open ? slotCount(open.document, name) > 0 : stored.includes(name)) held.add(id);
      }
    }
  });
  return held;
}
