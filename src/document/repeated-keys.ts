import { visit } from "jsonc-parser";
import { describeValue } from "./json.ts";

/** A key that its object has again further on, where the value wins. */
export interface RepeatedKey {
  readonly key: string;
  readonly line: number;
  /** The offset of its closing quote. */
  readonly end: number;
  readonly laterLine: number;
}

/** In the order of the text, which must be sound. It is slow, so it is for texts that are known to have some. */
export function findRepeatedKeys(text: string): RepeatedKey[] {
  const repeated: RepeatedKey[] = [];
  const objects: Map<string, { line: number; end: number }>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void objects.push(new Map()),
      onObjectEnd: () => void objects.pop(),
      onObjectProperty(key, offset, length, line) {
        const earlier = objects.at(-1)?.get(key);
        if (earlier) repeated.push({ key, ...earlier, laterLine: line + 1 });
        objects.at(-1)?.set(key, { line: line + 1, end: offset + length - 1 });
      },
    },
    { allowTrailingComma: true },
  );
  return repeated.sort((a, b) => a.end - b.end);
}

export function describeRepeatedKey({ key, line, laterLine }: RepeatedKey, file: string): string {
  const where = line === laterLine ? "" : `, here and on line ${line}`;
  return `${file}:${laterLine}: one object has the key ${describeValue(key)} twice${where}.`;
}

/** The text with each of these keys made unique, as "name (repeat 1)", so that parsing drops no value. */
export function withKeysRenamed(text: string, repeated: readonly RepeatedKey[]): string {
  const taken = new Set(text.match(/ \(repeat \d+\)/g));
  let [number, from] = [0, 0];
  const pieces = repeated.map(({ end }) => {
    do number++;
    while (taken.has(` (repeat ${number})`));
    const piece = `${text.slice(from, end)} (repeat ${number})`;
    from = end;
    return piece;
  });
  return pieces.join("") + text.slice(from);
}
