import { UserError } from "../plugin/index.ts";
import { isObject, type JsonObject } from "./json.ts";
import { placeOfKey } from "./json-lines.ts";
import { parseJsonKeepingAll } from "./json-text.ts";
import { FORMAT_VERSION, migrate } from "./migrations.ts";

/** One of Plinth's own JSON files, in the current format. */
export interface PlinthFile {
  readonly path: string;
  readonly text: string;
  readonly content: JsonObject;
  readonly warnings: readonly string[];
}

/** `kind` is such as "a scene". */
export function readPlinthFile(text: string, path: string, kind: string): PlinthFile {
  const { value, warnings } = parseJsonKeepingAll(text, path);
  if (!isObject(value)) throw new UserError(`${path} is not ${kind}: it must hold one JSON object.`);
  const place = value.plinth === FORMAT_VERSION ? path : placeOfKey(text, path, "plinth");
  return { path, text, content: migrate(value, place), warnings };
}

/** An error on the line of a top-level key. */
export function errorAtKey({ path, text }: PlinthFile, key: string, problem: string): UserError {
  return new UserError(`${placeOfKey(text, path, key)}: ${problem}.`);
}
