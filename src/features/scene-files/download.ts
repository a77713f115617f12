import { zipSync } from "fflate";
import { blockNamesIn } from "../../document/index.ts";
import { defineCommand, type SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { blockPath, type Project, SCENE_SUFFIX } from "../../project/index.ts";

/** A block that is not in memory has never been edited here, so it is still on the disk. */
function blockFilesOf({ blocks }: Project, text: string): [path: string, bytes: Uint8Array][] {
  return [...blockNamesIn(text)].flatMap((name) => {
    const bytes = blocks.fileOf(name);
    return bytes ? [[blockPath(name), bytes]] : [];
  });
}

/** The scene's file, or with side files a zip that unpacks over the project. It asks the server for nothing. */
function copyOf(project: Project, tab: SceneTab): [name: string, bytes: Uint8Array<ArrayBuffer>] {
  const [name, text] = [tab.title + SCENE_SUFFIX, tab.text()];
  const [scene, blocks] = [new TextEncoder().encode(text), blockFilesOf(project, text)];
  if (blocks.length === 0) return [name, scene];
  // Blocks are compressed already.
  const zip = zipSync(Object.fromEntries([[tab.path ?? name, scene], ...blocks]), { level: 0 });
  return [`${tab.title}.zip`, zip];
}

/** The way to keep a scene when it can't be saved, as when the server has gone. */
export const download = defineCommand({
  id: "scene.download",
  title: "Download a Copy",
  run({ editor, tab, dialogs }) {
    if (!dialogs) throw new UserError("scene.download is for people. A script has sceneText().");
    tab.document.openTransaction?.cancel();
    dialogs.offerFile(...copyOf(editor.project, tab));
  },
});
