// Where things are in a JSON text. These read the whole text, so they are for errors.
import { type JSONVisitor, visit } from "jsonc-parser";
import { jsonEqual } from "./json.ts";

/** The line on which each object of each top-level list starts. */
export function linesOfListItems(text: string): ReadonlyMap<string, readonly number[]> {
  const lists = new Map<string, number[]>();
  const note = (line: number, [list, index]: readonly (string | number)[]): boolean => {
    if (typeof list !== "string" || typeof index !== "number") return true;
    const lines = lists.get(list) ?? [];
    lists.set(list, lines);
    lines[index] = line + 1;
    return false;
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, _column, path) => note(line, path()),
      // The parser stops skipping an object's insides only if it has this to call.
      onObjectEnd: () => undefined,
      onLiteralValue: (_value, _offset, _length, line, _column, path) => void note(line, path()),
    },
    { allowTrailingComma: true },
  );
  return lists;
}

/** The line of the key that a path of keys leads to from the top object. */
export function lineOfKey(text: string, keys: readonly string[]): number | undefined {
  let found: number | undefined;
  const onObjectProperty: JSONVisitor["onObjectProperty"] = (
    name,
    _offset,
    _length,
    line,
    _column,
    above,
  ) => {
    if (name === keys.at(-1) && jsonEqual(above(), keys.slice(0, -1))) found = line + 1;
  };
  visit(text, { onObjectProperty }, { allowTrailingComma: true });
  return found;
}

/** "file:3" for the line of a key of the top object, or just the file if it has no such key. */
export function placeOfKey(text: string, file: string, key: string): string {
  const line = lineOfKey(text, [key]);
  return line === undefined ? file : `${file}:${line}`;
}
