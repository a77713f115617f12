import type { Editor, SceneTab } from "../../editor/index.ts";
import { type Dispose, messageOf } from "../../plugin/index.ts";

async function follow({ project, tabs, log, remarked }: Editor, tab: SceneTab, path: string): Promise<void> {
  const { version } = tab;
  const file = await project.files.read(path);
  // A save of its own, under way or just done, is no one else's change.
  if (!file || file.version === version || tab.saving || tab.version !== version) return;
  const isUntouched = (): boolean =>
    !tab.modified && !tab.document.openTransaction && tabs.all.value.includes(tab);
  try {
    if (isUntouched() && (await tabs.reload(tab, isUntouched)) !== tab)
      return remarked.emit(`Read ${path} again, as it changed on disk`);
    log.warn(`${path} has changed on disk, and has unsaved changes here. Saving will ask which to keep.`, {
      path,
    });
  } catch (error) {
    log.warn(`${messageOf(error)} The scene stays as it was before its file changed.`, { path });
  }
}

/** Reads an open scene again when its file changes, unless that would lose an edit. */
export function followDisk(editor: Editor): Dispose {
  const { project, tabs, log } = editor;
  let before = project.listing.value;
  return project.listing.subscribe((listing) => {
    for (const tab of tabs.all.value) {
      const { path = "" } = tab;
      const [then, now] = [before.get(path), listing.get(path)];
      if (!then || !now || (then.size === now.size && then.modified === now.modified)) continue;
      project.work
        .run("Reading the scene", () => follow(editor, tab, path))
        .catch((error: unknown) => log.failure(error));
    }
    before = listing;
  });
}
