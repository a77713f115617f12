import { describeValue } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";

export const LONGEST_TEXT = 1_000_000;

export class TextError extends UserError {
  constructor(
    readonly line: number,
    readonly reason: string,
  ) {
    super(`Line ${line}: ${reason}`);
  }
}

export interface Token {
  readonly kind: "name" | "number" | "color" | "string" | "symbol" | "remark" | "end";
  readonly text: string;
  readonly line: number;
}

export const TOKEN_PATTERNS = {
  remark: /\/\/[^\n]*/,
  name: /[A-Za-z_]\w*/,
  number: /(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?/,
  color: /#\w+/,
  string: /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/,
  symbol: /[-+*/=(),.:;[\]{}]/,
};

const KINDS = Object.keys(TOKEN_PATTERNS) as (keyof typeof TOKEN_PATTERNS)[];
const ANY_TOKEN = [
  ...Object.values(TOKEN_PATTERNS).map(({ source }) => `(${source})`),
  "\\n",
  "[^\\S\\n]+",
].join("|");

function unreadable(rest: string): string {
  if (rest.startsWith('"')) return "This text has no closing quote.";
  if (/^(<{7}|>{7})/.test(rest)) return "These are git conflict markers. Resolve the conflict.";
  return `The language has no ${describeValue([...rest][0])}.`;
}

export function tokenise(given: string): Token[] {
  if (given.length > LONGEST_TEXT)
    throw new TextError(1, `A shader's text has at most ${LONGEST_TEXT} characters.`);
  const text = given.replace(/\r\n?/g, "\n");
  const pattern = new RegExp(ANY_TOKEN, "y");
  const tokens: Token[] = [];
  let line = 1;
  for (let at = 0; at < text.length; at = pattern.lastIndex) {
    const match = pattern.exec(text);
    if (!match) throw new TextError(line, unreadable(text.slice(at, at + 8)));
    const kind = KINDS.find((_, index) => match[index + 1] !== undefined);
    if (kind) tokens.push({ kind, text: match[0], line });
    else if (match[0] === "\n") line++;
  }
  return [...tokens, { kind: "end", text: "", line: tokens.at(-1)?.line ?? 1 }];
}
