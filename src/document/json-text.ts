import { type ParseError, printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "../plugin/index.ts";
import { describeValue, type Json } from "./json.ts";

/** Decodes a text file as editors on any system save it: UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${file} is not UTF-8 or UTF-16 text. Save it as UTF-8 and open it again.`);
  }
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

/** Parses JSON that may have comments and trailing commas. An error names the file and the line. */
export function parseJsonText(text: string, file: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    // The tolerant parser is many times slower, so it only sees files that need it.
    return JSON.parse(withoutCommentsAndTrailingCommas(text, file)) as Json;
  }
}

function withoutCommentsAndTrailingCommas(text: string, file: string): string {
  if (text.trim() === "") throw new UserError(`${file} is empty.`);
  if (text.startsWith("version https://git-lfs")) {
    throw new UserError(`${file} is a Git LFS pointer, not the file itself. Run "git lfs pull".`);
  }
  const conflict = /^<{7}( |$)/m.exec(text);
  if (conflict) {
    const line = lineAt(text, conflict.index);
    throw new UserError(`${file}:${line}: git conflict markers. Resolve the conflict and open it again.`);
  }

  const tokens: string[] = [];
  const close = (bracket: string): void => {
    if (tokens.at(-1) === ",") tokens.pop();
    tokens.push(bracket);
  };
  const copy = (_value: unknown, offset: number, length: number): void => {
    tokens.push(text.slice(offset, offset + length));
  };
  visit(
    text,
    {
      onObjectBegin: () => void tokens.push("{"),
      onArrayBegin: () => void tokens.push("["),
      onObjectEnd: () => close("}"),
      onArrayEnd: () => close("]"),
      onObjectProperty: copy,
      onLiteralValue: copy,
      onSeparator: copy,
      onError: (error, offset, length) => {
        throw syntaxError(text, file, { error, offset, length });
      },
    },
    { allowTrailingComma: true },
  );
  return tokens.join("");
}

function syntaxError(text: string, file: string, { error, offset, length }: ParseError): UserError {
  const cause =
    offset >= text.trimEnd().length
      ? "the file ends too early"
      : printParseErrorCode(error)
          .replace(/(?<=.)[A-Z]/g, " $&")
          .toLowerCase();
  const symbol = cause === "invalid symbol" ? ` ${describeValue(text.slice(offset, offset + length))}` : "";
  return new UserError(`${file}:${lineAt(text, offset)}: not valid JSON (${cause}${symbol}).`);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n|\r|\n/).length;
}

/** The line on which each object of each top-level list starts. It reads the whole text: use it for errors. */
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

/** A string, which is skipped, or a whole number with more digits than a float is sure to hold. */
const STRING_OR_LONG_NUMBER = /"(?:[^"\\]|\\.)*"|(?<![\d.])\d{16,}(?![\d.eE])/g;

/** A warning for the first whole number that would not be written back as it was read, such as a 64-bit id. */
export function findInexactNumber(text: string, file: string): string | undefined {
  // Spelt out, because engines skip through a large file twice as fast as with a counted repeat.
  if (!/[^\d.]\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d/.test(text)) return undefined;
  for (const { 0: token, index } of text.matchAll(STRING_OR_LONG_NUMBER)) {
    if (token.startsWith('"') || String(Number(token)) === token) continue;
    return `${file}:${lineAt(text, index)}: ${token} is too large to keep exactly, and saving will change it. Put it in quotes.`;
  }
  return undefined;
}

/** What writing a file's values back would lose of its text, in words that name the line. */
export function findLossInRewriting(text: string, file: string): string | undefined {
  const lines: number[] = [];
  if (/\/[/*]/.test(text))
    visit(
      text,
      { onComment: (_offset, _length, at) => void lines.push(at + 1) },
      { allowTrailingComma: true },
    );
  return lines.length === 0
    ? findInexactNumber(text, file)
    : `${file}:${lines[0]}: it has a comment, which rewriting would lose.`;
}
