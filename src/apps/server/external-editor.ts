import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { delimiter, isAbsolute } from "node:path";
import { EDITOR_PRESETS, externalEditorSetting } from "../../features/external-editor/commands.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { errorCode, isInside } from "../node/index.ts";
import type { UserFile } from "./user-files.ts";

interface Target {
  readonly project: string;
  /** Absolute, so that it can never be taken for an option. Undefined opens just the project. */
  readonly file: string | undefined;
  readonly line: number;
}

async function chosenCommand(settings: UserFile): Promise<readonly string[]> {
  const { key, type, default: fallback } = externalEditorSetting;
  const parsed = type.safeParse((await settings.read())[key] ?? fallback);
  if (parsed.success)
    return typeof parsed.data === "string" ? EDITOR_PRESETS[parsed.data].command : parsed.data;
  throw new UserError(
    `${settings.path}: "${key}" must be one of ${Object.keys(EDITOR_PRESETS).join(", ")}, or a list such as ["gvim", "+{line}", "{file}"].`,
  );
}

/** One pass, so that a path which itself holds "{line}" stays as it is. */
function fillIn(parts: readonly string[], { project, file, line }: Target): string[] {
  if (file === undefined) return [project];
  const values: Readonly<Record<string, string>> = { project, file, line: String(line) };
  return parts.map((part) =>
    part.replaceAll(/\{(project|file|line)\}/g, (_, name: string) => values[name] ?? ""),
  );
}

/** npm puts a project's own programs on the path, and one of those might be named "code". */
function pathOutside(project: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.filter((folder) => isAbsolute(folder) && !isInside(project, folder)).join(delimiter);
}

/** Starts the person's editor, with no shell, and resolves once it has started. */
export async function launchExternalEditor(settings: UserFile, target: Target): Promise<void> {
  const [program = "", ...parts] = await chosenCommand(settings);
  try {
    const env = { ...process.env, PATH: pathOutside(target.project) };
    const child = spawn(program, fillIn(parts, target), {
      cwd: homedir(),
      env,
      detached: true,
      stdio: "ignore",
    });
    await once(child, "spawn");
    child.unref();
  } catch (error) {
    const cause = errorCode(error) === "ENOENT" ? "it is not on the PATH" : messageOf(error);
    throw new UserError(
      `Can't start "${program}": ${cause}. Choose another editor in Edit › External Editor, or give its whole path in ${settings.path}.`,
    );
  }
}
