import { type ParseError, printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "../plugin/index.ts";
import { lineAt, refuseGitLeftovers } from "./file-text.ts";
import { describeValue, type Json } from "./json.ts";
import { countOf, measureText, type TextMeasures, ValueMeasures } from "./json-measures.ts";
import { DEEPEST_VALUE } from "./limits.ts";
import { describeRepeatedKey, findRepeatedKeys, withKeysRenamed } from "./repeated-keys.ts";

/** So much is measured before parsing, which would need a hundred bytes for each of a million opening brackets. */
const OPENING_LENGTH = 65_536;
const MOST_REPEATS_NAMED = 10;

/** Parses JSON that may have comments and trailing commas. An error names the file and the line. */
export function parseJsonText(text: string, file: string): Json {
  return parseAndMeasure(text, file).value;
}

/** For a file that Plinth writes back: both values of a repeated key are kept, and the warnings say what is unclear. */
export function parseJsonKeepingAll(text: string, file: string): { value: Json; warnings: string[] } {
  const { value, mayRepeatKeys } = parseAndMeasure(text, file);
  const repeated = mayRepeatKeys ? findRepeatedKeys(text) : [];
  const warnings = repeated
    .slice(0, MOST_REPEATS_NAMED)
    .map(
      (repeat) =>
        `${describeRepeatedKey(repeat, file)} The later value is used, and a save keeps the earlier under another name.`,
    );
  if (repeated.length > MOST_REPEATS_NAMED)
    warnings.push(`${file}: ${repeated.length - MOST_REPEATS_NAMED} more keys are repeated.`);
  const inexact = findInexactNumber(text, file);
  if (inexact) warnings.push(inexact);
  return { value: repeated.length > 0 ? parse(withKeysRenamed(text, repeated), file) : value, warnings };
}

function parseAndMeasure(text: string, file: string): { value: Json; mayRepeatKeys: boolean } {
  measureWithinDepth(text.slice(0, OPENING_LENGTH), file);
  const value = parse(text, file);
  const { keys, lists, isTooDeep } = new ValueMeasures(value);
  // Counting characters is quickest, and is enough unless a string or a comment holds some.
  const isAllSeen = !isTooDeep && countOf(":", text) === keys && countOf("[", text) === lists;
  return { value, mayRepeatKeys: !isAllSeen && measureWithinDepth(text, file).keys !== keys };
}

function measureWithinDepth(text: string, file: string): TextMeasures {
  const measures = measureText(text);
  const { tooDeepAt } = measures;
  if (tooDeepAt === undefined) return measures;
  throw new UserError(
    `${file}:${lineAt(text, tooDeepAt)}: its lists and objects nest more than ${DEEPEST_VALUE} deep, which is the limit.`,
  );
}

function parse(text: string, file: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    // The tolerant parser is many times slower, so it only sees files that need it.
    return JSON.parse(withoutCommentsAndTrailingCommas(text, file)) as Json;
  }
}

function withoutCommentsAndTrailingCommas(text: string, file: string): string {
  if (text.trim() === "") throw new UserError(`${file} is empty.`);
  refuseGitLeftovers(text, file);
  measureWithinDepth(text, file);
  const kept: string[] = [];
  let from = 0;
  for (const [start, end] of findCommentsAndTrailingCommas(text, file)) {
    kept.push(text.slice(from, start));
    from = end;
  }
  return kept.join("") + text.slice(from);
}

function findCommentsAndTrailingCommas(text: string, file: string): [start: number, end: number][] {
  const found: [number, number][] = [];
  let lastSeparator: number | undefined;
  const beginValue = (): void => {
    lastSeparator = undefined;
  };
  const close = (): void => {
    if (lastSeparator !== undefined) found.push([lastSeparator, lastSeparator + 1]);
    lastSeparator = undefined;
  };
  visit(
    text,
    {
      onObjectBegin: beginValue,
      onArrayBegin: beginValue,
      onLiteralValue: beginValue,
      onObjectEnd: close,
      onArrayEnd: close,
      onSeparator: (_separator, offset) => {
        lastSeparator = offset;
      },
      onComment: (offset, length) => void found.push([offset, offset + length]),
      onError: (error, offset, length) => {
        throw syntaxError(text, file, { error, offset, length });
      },
    },
    { allowTrailingComma: true },
  );
  return found.sort(([a], [b]) => a - b);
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

/** A string, which is skipped, or a whole number with more digits than a float is sure to hold. */
const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])\d{16,}(?![\d.eE])/g;

/** A warning for the first whole number that would not be written back as it was read, such as a 64-bit id. */
function findInexactNumber(text: string, file: string): string | undefined {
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
  const [repeat] = parseAndMeasure(text, file).mayRepeatKeys ? findRepeatedKeys(text) : [];
  const lines: number[] = [];
  if (/\/[/*]/.test(text))
    visit(
      text,
      { onComment: (_offset, _length, at) => void lines.push(at + 1) },
      { allowTrailingComma: true },
    );
  if (lines.length > 0) return `${file}:${lines[0]}: it has a comment, which rewriting would lose.`;
  return repeat ? describeRepeatedKey(repeat, file) : findInexactNumber(text, file);
}
