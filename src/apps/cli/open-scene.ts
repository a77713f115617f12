import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Editor, LogEntry } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { MANIFEST_FILE } from "../../project/index.ts";
import { openEditor } from "../node/index.ts";

function findProjectAbove(scene: string): string {
  for (let folder = dirname(resolve(scene)); ; folder = dirname(folder)) {
    if (existsSync(join(folder, MANIFEST_FILE))) return folder;
    if (folder === dirname(folder)) {
      throw new UserError(`${scene} is not inside a project: no folder above it has a ${MANIFEST_FILE}.`);
    }
  }
}

/** Opens a scene file with the project that it is in. */
export async function openSceneFile(
  scene: string,
  safe: boolean | undefined,
  hear: (entry: LogEntry) => void,
): Promise<{ editor: Editor; root: string }> {
  if (!existsSync(scene)) throw new UserError(`${scene} does not exist.`);
  const root = findProjectAbove(scene);
  const editor = await openEditor(root, { safe });
  editor.log.added.subscribe(hear);
  await editor.run("scene.open", { path: relative(root, resolve(scene)) });
  return { editor, root };
}
