import { mkdir, realpath } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import {
  exportScene,
  PRESET_NAMES,
  PRESETS,
  type Preset,
  refuseToReplaceModel,
} from "../../features/export/commands.ts";
import { hasSuffix } from "../../project/index.ts";
import { diskError, writeAtomically } from "../node/index.ts";
import { PROBLEM } from "./exit-status.ts";
import { openSceneFile } from "./open-scene.ts";
import { SAFE } from "./options.ts";

/** The output is replaced unasked, so a slip of the hand must not aim it at a scene. */
function parseOutput(text: string): string {
  if (hasSuffix(text, ".glb")) return text;
  throw new InvalidArgumentError("The name must end in .glb.");
}

function parsePreset(text: string): Preset {
  const name = PRESET_NAMES.find((known) => known === text);
  if (name) return PRESETS[name];
  throw new InvalidArgumentError(`The presets are ${PRESET_NAMES.join(", ")}.`);
}

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write a scene as glTF, and list whatever that could not carry")
    .argument("<SCENE>", "a scene file inside a project")
    .requiredOption("-o, --output <OUT.glb>", "the file to write", parseOutput)
    .option("--preset <NAME>", `the engine to write for: ${PRESET_NAMES.join(", ")}`, parsePreset)
    .option(...SAFE)
    .action(exportToFile);
}

async function exportToFile(
  scene: string,
  { output, preset, safe }: { readonly output: string; readonly preset?: Preset; readonly safe?: boolean },
): Promise<void> {
  // Errors are left out here: the export lists the missing assets that matter to it, and skips hidden ones.
  const { editor, root } = await openSceneFile(
    scene,
    safe,
    ({ level, message }) => level === "warning" && console.error(`warning: ${message}`),
  );
  refuseToReplaceModel(editor, editor.tab, relative(root, resolve(output)).replaceAll("\\", "/"));
  const { bytes, warnings, complete } = await exportScene(editor, editor.tab, preset);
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
