// JSON.parse says nothing of a key that an object has twice, nor of how deep a value is. A parser that does is many
// times slower, so these count instead: a text that has more keys than its value has repeats some.
import { isList, type Json, type JsonObject } from "./json.ts";
import { DEEPEST_VALUE } from "./limits.ts";

export interface TextMeasures {
  readonly keys: number;
  /** The objects in the top-level list that has most. */
  readonly records: number;
  /** The offset of the first bracket that is too deep, where measuring stopped. */
  readonly tooDeepAt?: number;
}

const [QUOTE, BACKSLASH, SLASH, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\/:[]{}',
  (character) => character.charCodeAt(0),
);

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function endOfComment(text: string, start: number): number {
  const ending = text[start + 1] === "*" ? /\*\//g : /[\r\n]/g;
  ending.lastIndex = start + 2;
  return ending.test(text) ? ending.lastIndex - 1 : text.length;
}

/** It takes any text, and keeps nothing in memory. */
export function measureText(text: string): TextMeasures {
  let [keys, depth, records, inThisList] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COLON) keys++;
    else if (code === SLASH) at = endOfComment(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > DEEPEST_VALUE) return { keys, records, tooDeepAt: at };
      if (depth === 2) inThisList = 0;
      if (depth === 3 && code === OPEN_OBJECT) records = Math.max(records, ++inThisList);
    }
  }
  return { keys, records };
}

export function countOf(part: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}

/**
 * It does not look into a list that starts with a number, since that would box each number of a scene. So the
 * counts are too low if such a list holds more than numbers.
 */
export class ValueMeasures {
  keys = 0;
  lists = 0;
  isTooDeep = false;

  constructor(value: Json) {
    if (typeof value === "object") this.add(value, 1);
  }

  private add(value: JsonObject | readonly Json[] | null, depth: number): void {
    if (value === null) return;
    if (depth > DEEPEST_VALUE) this.isTooDeep = true;
    else if (isList(value)) {
      this.lists++;
      if (typeof value.at(0) === "number") return;
      for (const item of value) if (typeof item === "object") this.add(item, depth + 1);
    } else {
      for (const key in value) {
        const item = value[key];
        this.keys++;
        if (typeof item === "object") this.add(item, depth + 1);
      }
    }
  }
}

/** Whether a value has more than `levels` of lists and objects. What it shares with `earlier` is trusted. */
export function nestsDeeperThan(levels: number, value: unknown, earlier?: unknown): boolean {
  if (typeof value !== "object" || value === null || value === earlier) return false;
  if (levels === 0) return true;
  if (isList(value)) {
    const before = isList(earlier) ? earlier : undefined;
    return value.some((item, index) => nestsDeeperThan(levels - 1, item, before?.[index]));
  }
  const [now, before] = [value, earlier] as [Record<string, unknown>, Record<string, unknown> | undefined];
  for (const key in now) if (nestsDeeperThan(levels - 1, now[key], before?.[key])) return true;
  return false;
}
