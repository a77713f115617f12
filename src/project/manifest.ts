import { decodeText, describeValue, isObject, migrate, parseJsonText } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { FileSystem } from "./file-system.ts";
import { MANIFEST_FILE, normalisePath } from "./paths.ts";

export interface Manifest {
  readonly name: string;
  /** The scene that opens first. */
  readonly entry: string | undefined;
}

export async function readManifest(files: FileSystem): Promise<Manifest> {
  const file = await files.read(MANIFEST_FILE);
  if (!file)
    throw new UserError(`This folder has no ${MANIFEST_FILE}. Make a project with "plinth new DIR".`);
  const content = parseJsonText(decodeText(file.bytes, MANIFEST_FILE), MANIFEST_FILE);
  if (!isObject(content)) throw new UserError(`${MANIFEST_FILE} must hold one JSON object.`);
  // It shares the scenes' format number, and no format has changed it yet.
  migrate(content, MANIFEST_FILE);
  const text = (key: string): string | undefined => {
    const value = content[key];
    if (value === undefined || typeof value === "string") return value;
    throw new UserError(`${MANIFEST_FILE}: "${key}" must be text, not ${describeValue(value)}.`);
  };
  const entry = text("entry");
  return { name: text("name") ?? "Untitled", entry: entry === undefined ? undefined : normalisePath(entry) };
}
