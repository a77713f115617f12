import type { Place } from "../../editor/index.ts";

export interface Span {
  readonly start: number;
  readonly text: string;
  readonly place?: Place;
}

interface Known {
  hasFile(path: string): boolean;
  hasNode(id: string): boolean;
}

/** The end of a file's name with any line and column, a node as `tree` prints it, or an id in quotes. */
const CANDIDATE = /\.[a-z\d]+(?!\.?\w)(?::(\d+)(?::\d+)?)?|(?<=\s)#([\w/-]+)|(?<=")([\w/-]+)(?=")/gi;
const LONGEST_PATH = 240;

/** Paths may hold spaces, so the start is found by asking, from the longest that could be meant. */
function pathStart(text: string, from: number, end: number, known: Known): number | undefined {
  for (let start = Math.max(from, end - LONGEST_PATH); start < end; start++) {
    const beginsWord = start === 0 || /[\s"'`([]/.test(text.charAt(start - 1));
    if (beginsWord && known.hasFile(text.slice(start, end))) return start;
  }
  return undefined;
}

function linkAt(text: string, from: number, match: RegExpExecArray, known: Known): Span | undefined {
  const { 0: whole, 1: line, index } = match;
  const node = match[2] ?? match[3];
  if (node !== undefined)
    return known.hasNode(node) ? { start: index, text: whole, place: { node } } : undefined;
  const end = index + (line === undefined ? whole.length : whole.indexOf(":"));
  const start = pathStart(text, from, end, known);
  if (start === undefined) return undefined;
  const place = { path: text.slice(start, end), line: Number(line) || undefined };
  return { start, text: text.slice(start, index + whole.length), place };
}

/** Splits a text into plain runs and the files and nodes that it names. Only what exists becomes a link. */
export function findLinks(text: string, known: Known): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of text.matchAll(CANDIDATE)) {
    const link = linkAt(text, done, match, known);
    if (!link) continue;
    spans.push({ start: done, text: text.slice(done, link.start) }, link);
    done = link.start + link.text.length;
  }
  return [...spans, { start: done, text: text.slice(done) }].filter((span) => span.text !== "");
}
