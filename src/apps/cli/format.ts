import {
  decodeText,
  findLossInRewriting,
  isObject,
  parseJsonText,
  readResourceFile,
  readScene,
  resourceTypeOfPath,
  writeResourceFile,
  writeScene,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { hasSuffix, MANIFEST_FILE, SCENE_SUFFIX, SIDECAR_SUFFIX } from "../../project/index.ts";
import { openEditor } from "../node/index.ts";
import { PROBLEM } from "./exit-status.ts";

interface FormatOptions {
  readonly check?: boolean;
  readonly json?: boolean;
  readonly safe?: boolean;
}

type Formatter = (text: string) => string;

/** Undefined for a file that is not Plinth's. */
function formatterFor({ registry, project }: Editor, path: string): Formatter | undefined {
  if (hasSuffix(path, SCENE_SUFFIX) || path === project.manifest.entry)
    return (text) => {
      const { document, sceneId } = readScene(registry, text, path);
      return writeScene(registry, document, sceneId);
    };
  if (resourceTypeOfPath(registry, path))
    return (text) => writeResourceFile(registry, readResourceFile(registry, text, path));
  if (path !== MANIFEST_FILE && !hasSuffix(path, SIDECAR_SUFFIX)) return undefined;
  return (text) => {
    const content = parseJsonText(text, path);
    if (!isObject(content)) throw new UserError(`${path} must hold one JSON object.`);
    return `${JSON.stringify(content, null, 2)}\n`;
  };
}

/** Gives whether the file was not in the writer's form. */
async function formatFile(editor: Editor, path: string, writes: boolean): Promise<boolean> {
  const format = formatterFor(editor, path);
  const file = format && (await editor.project.files.read(path));
  if (!file) return false;
  const text = decodeText(file.bytes, path);
  const bytes = new TextEncoder().encode(format(text));
  if (Buffer.compare(bytes, file.bytes) === 0) return false;
  const loss = findLossInRewriting(text, path);
  if (loss) console.error(`warning: ${loss} The file is left as it is.`);
  else if (writes) await editor.project.files.write(path, bytes, file);
  return loss === undefined;
}

export async function formatProject(folder: string, { check, json, safe }: FormatOptions): Promise<void> {
  const editor = await openEditor(folder, { safe });
  const changed: string[] = [];
  const errors: { path: string; message: string }[] = [];
  for (const path of [...editor.project.listing.value.keys()].sort()) {
    try {
      if (await formatFile(editor, path, !check)) changed.push(path);
    } catch (error) {
      errors.push({ path, message: messageOf(error) });
    }
  }
  if (json) console.log(JSON.stringify({ changed, errors }));
  else for (const path of changed) console.log(path);
  for (const { message } of errors) console.error(`error: ${message}`);
  if (errors.length > 0 || (check && changed.length > 0)) process.exitCode = PROBLEM;
}
