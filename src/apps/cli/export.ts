import { existsSync } from "node:fs";
import { mkdir, realpath } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { exportScene, refuseToReplaceModel } from "../../features/export/commands.ts";
import { UserError } from "../../plugin/index.ts";
import { MANIFEST_FILE } from "../../project/index.ts";
import { diskError, openEditor, writeAtomically } from "../node/index.ts";
import { PROBLEM } from "./exit-status.ts";

function findProjectAbove(scene: string): string {
  for (let folder = dirname(resolve(scene)); ; folder = dirname(folder)) {
    if (existsSync(join(folder, MANIFEST_FILE))) return folder;
    if (folder === dirname(folder)) {
      throw new UserError(`${scene} is not inside a project: no folder above it has a ${MANIFEST_FILE}.`);
    }
  }
}

export async function exportToFile(
  scene: string,
  { output, safe }: { readonly output: string; readonly safe?: boolean },
): Promise<void> {
  if (!existsSync(scene)) throw new UserError(`${scene} does not exist.`);
  const root = findProjectAbove(scene);
  const editor = await openEditor(root, { safe });
  // Errors are left out here: the export lists the missing assets that matter to it, and skips hidden ones.
  editor.log.added.subscribe(
    ({ level, message }) => level === "warning" && console.error(`warning: ${message}`),
  );
  await editor.run("scene.open", { path: relative(root, resolve(scene)) });
  refuseToReplaceModel(editor, editor.tab, relative(root, resolve(output)).replaceAll("\\", "/"));
  const { bytes, warnings, complete } = await exportScene(editor, editor.tab);
  await writeOutput(output, bytes);
  for (const warning of warnings) console.error(`warning: ${warning}`);
  console.log(output);
  if (complete) return;
  console.error(`error: ${output} was written without what is missing or broken.`);
  process.exitCode = PROBLEM;
}

async function writeOutput(output: string, bytes: Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(output), { recursive: true });
    // A link stays a link, and the file that it leads to is replaced.
    await writeAtomically(await realpath(output).catch(() => output), bytes, { name: output });
  } catch (error) {
    throw diskError("write", output, error);
  }
}
