import { mkdir, realpath } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { exportScene, refuseToReplaceModel } from "../../features/export/commands.ts";
import { diskError, writeAtomically } from "../node/index.ts";
import { PROBLEM } from "./exit-status.ts";
import { openSceneFile } from "./open-scene.ts";

export async function exportToFile(
  scene: string,
  { output, safe }: { readonly output: string; readonly safe?: boolean },
): Promise<void> {
  // Errors are left out here: the export lists the missing assets that matter to it, and skips hidden ones.
  const { editor, root } = await openSceneFile(
    scene,
    safe,
    ({ level, message }) => level === "warning" && console.error(`warning: ${message}`),
  );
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
