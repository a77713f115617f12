// Where things are in a JSON text. These read the whole text, so they are for errors.
import { visit } from "jsonc-parser";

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

/** "file:3" for the line of a key of the top object, or just the file if it has no such key. */
export function placeOfKey(text: string, file: string, key: string): string {
  let [depth, place] = [0, file];
  visit(
    text,
    {
      onObjectBegin: () => void depth++,
      onObjectEnd: () => void depth--,
      onObjectProperty(name, _offset, _length, line) {
        if (depth === 1 && name === key) place = `${file}:${line + 1}`;
      },
    },
    { allowTrailingComma: true },
  );
  return place;
}
