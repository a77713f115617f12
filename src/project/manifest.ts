import { applyEdits, modify } from "jsonc-parser";
import {
  decodeText,
  describeValue,
  errorAtKey,
  isObject,
  type Json,
  placeOfKey,
  readPlinthFile,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { FileContent, FileSystem } from "./file-system.ts";
import { MANIFEST_FILE, normalisePath } from "./paths.ts";

export interface Manifest {
  readonly name: string;
  /** The scene that opens first. */
  readonly entry: string | undefined;
  /** The scenes that belong to the game, in order. */
  readonly scenes: readonly string[];
  /** Files and folders that a build holds even if nothing refers to them. */
  readonly include: readonly string[];
  /** The names of npm packages. */
  readonly plugins: readonly string[];
  /** The controls of the input actions that the project has added or changed. */
  readonly input: Readonly<Record<string, readonly string[]>>;
  /** What was passed over. */
  readonly warnings: readonly string[];
}

async function readFile(files: FileSystem): Promise<FileContent> {
  const file = await files.read(MANIFEST_FILE);
  if (file) return file;
  throw new UserError(`This folder has no ${MANIFEST_FILE}. Make a project with "plinth new DIR".`);
}

function actionsOf(value: Json, place: string, warnings: string[]): Manifest["input"] {
  const isControls = (controls: unknown): boolean =>
    Array.isArray(controls) && controls.every((item) => typeof item === "string");
  if (isObject(value) && Object.values(value).every(isControls)) return value as Manifest["input"];
  warnings.push(
    `${place}: "input" is ignored. It must give each action a list of controls, as in {"jump": ["Space"]}.`,
  );
  return {};
}

function parseManifest(source: string): Manifest {
  // It shares the scenes' format number, and no format has changed it yet.
  const file = readPlinthFile(source, MANIFEST_FILE, "a project's settings");
  const { content } = file;
  const placeOf = (key: string): string => placeOfKey(source, MANIFEST_FILE, key);
  const text = (key: string): string | undefined => {
    const value = content[key];
    if (value === undefined || typeof value === "string") return value;
    throw errorAtKey(file, key, `"${key}" must be text, not ${describeValue(value)}`);
  };
  const warnings = [...file.warnings];
  // A project may hold data of its own under these keys, and must open all the same.
  const list = (key: string): readonly string[] => {
    const value = content[key] ?? [];
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
    warnings.push(
      `${placeOf(key)}: "${key}" is ignored. It must be a list of text, not ${describeValue(value)}.`,
    );
    return [];
  };
  const entry = text("entry");
  return {
    name: text("name") ?? "Untitled",
    entry: entry === undefined ? undefined : normalisePath(entry),
    scenes: list("scenes").map((path) => path.replaceAll("\\", "/")),
    include: list("include").map((path) => path.replaceAll("\\", "/")),
    plugins: list("plugins"),
    input: actionsOf(content.input ?? {}, placeOf("input"), warnings),
    warnings,
  };
}

export async function readManifest(files: FileSystem): Promise<Manifest> {
  return parseManifest(decodeText((await readFile(files)).bytes, MANIFEST_FILE));
}

/** Sets keys of a JSON text's top object, and leaves its comments and layout. Undefined removes a key. */
export function withJsonKeys(text: string, values: Readonly<Record<string, unknown>>): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  return Object.entries(values).reduce(
    (edited, [key, value]) => applyEdits(edited, modify(edited, [key], value, { formattingOptions })),
    text,
  );
}

/** Changes some keys of the file as it is on disk now, and keeps all else in it. */
export async function writeManifest(
  files: FileSystem,
  values: Readonly<Record<string, Json | undefined>>,
): Promise<void> {
  const { bytes, version } = await readFile(files);
  const text = decodeText(bytes, MANIFEST_FILE);
  parseManifest(text);
  await files.write(MANIFEST_FILE, new TextEncoder().encode(withJsonKeys(text, values)), { version });
}
