import { UserError } from "../plugin/index.ts";
import { DEEPEST_VALUE } from "./limits.ts";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };
export type Vec2 = readonly [number, number];
export type Vec3 = readonly [number, number, number];
/** X, Y, width and height. */
export type Rect = readonly [number, number, number, number];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

/** Reads a key that a user chose, so that "constructor" or "__proto__" finds nothing inherited. */
export function own<T>(object: { readonly [key: string]: T } | undefined, key: string): T | undefined {
  return object !== undefined && Object.hasOwn(object, key) ? object[key] : undefined;
}

export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!jsonEqual(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** Copies outside data, so that its owner can't change a record later, and refuses what JSON can't hold. */
export function copyAsJson(value: unknown, where: string, depth = 0): Json {
  if (depth > DEEPEST_VALUE) {
    const top = where.split(".").slice(0, -depth).join(".");
    throw new UserError(
      `${top} contains itself, or nests more than ${DEEPEST_VALUE} deep, which a scene can't store.`,
    );
  }
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (Array.isArray(value))
    return Array.from(value, (item, index) => copyAsJson(item, `${where}.${index}`, depth + 1));
  if (Object.prototype.toString.call(value) === "[object Object]") {
    const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, copyAsJson(item, `${where}.${key}`, depth + 1)]),
    );
  }
  throw new UserError(`${where} is ${describeValue(value)}, which a scene can't store.`);
}

export function valueAt(root: Json | undefined, path: readonly string[]): Json | undefined {
  let value = root;
  for (const key of path) {
    if (isList(value)) value = value[Number(key)];
    else if (isObject(value)) value = own(value, key);
    else return undefined;
  }
  return value;
}

/** A copy of `root` with one value replaced, or removed if it is undefined. The rest is shared. */
export function withValueAt<T extends Json>(root: T, path: readonly string[], value: Json | undefined): T {
  return replaceAt(root, path, value) as T;
}

function replaceAt(
  root: Json | undefined,
  path: readonly string[],
  value: Json | undefined,
): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (isList(root)) return root.with(Number(key), replaceAt(root[Number(key)], rest, value) ?? null);
  const object = isObject(root) ? root : {};
  const child = replaceAt(own(object, key), rest, value);
  if (child !== undefined) return { ...object, [key]: child };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));
}

/** Lays a partial value over a whole one: objects merge by field, an array replaces and null removes. */
export function mergeJson(
  base: JsonObject,
  patch: JsonObject,
  isAtom: (value: JsonObject) => boolean,
): JsonObject {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(patch)) {
    const current = merged.get(key);
    if (value === null) merged.delete(key);
    else if (!isObject(value) || isAtom(value)) merged.set(key, value);
    else merged.set(key, mergeJson(isObject(current) ? current : {}, value, isAtom));
  }
  return Object.fromEntries(merged);
}

/** A file may hold a number that is too large for a float, which JSON.stringify would turn into null. */
function isInfinite(value: Json): boolean {
  return value === Infinity || value === -Infinity;
}

/** JSON with sorted keys, so that equal values give equal text. Keys in `first` lead, in that order. */
export function stableText(value: Json, first: readonly string[] = []): string {
  if (isInfinite(value)) return (value as number) > 0 ? "1e999" : "-1e999";
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (isList(value)) {
    const flat = value.every((item) => typeof item !== "object" && !isInfinite(item));
    return flat ? JSON.stringify(value) : `[${value.map((item) => stableText(item)).join(",")}]`;
  }
  return objectText(value, first, (item) => stableText(item));
}

/** Like `stableText` for one level of an object. `write` gives each value's text, or undefined to omit it. */
export function objectText(
  object: JsonObject,
  first: readonly string[],
  write: (value: Json, key: string) => string | undefined,
): string {
  let text = "";
  const add = (key: string): void => {
    const value = object[key];
    const written = value === undefined ? undefined : write(value, key);
    if (written !== undefined) text += (text === "" ? "{" : ",") + keyText(key) + written;
  };
  // This runs several times for each record that is saved, and most have no keys but those of `first`.
  const keys = Object.keys(object);
  let others = keys.length;
  for (let index = 0; index < first.length && others > 0; index++) {
    const key = first[index] as string;
    if (!keys.includes(key) || first.indexOf(key) < index) continue;
    others--;
    add(key);
  }
  if (others > 0) for (const key of keys.length > 1 ? keys.sort() : keys) if (!first.includes(key)) add(key);
  return text === "" ? "{}" : `${text}}`;
}

const MOST_KEY_TEXTS = 1024;
const keyTexts = new Map<string, string>();

function keyText(key: string): string {
  let text = keyTexts.get(key);
  if (text !== undefined) return text;
  if (keyTexts.size === MOST_KEY_TEXTS) keyTexts.clear();
  text = `${JSON.stringify(key)}:`;
  keyTexts.set(key, text);
  return text;
}

/** A value as an error message quotes it. */
export function describeValue(value: unknown): string {
  if (typeof value === "function") return "a function";
  // JSON would show a number that is too large, or none, as null.
  if (isList(value) && value.some((item) => typeof item === "number" && !Number.isFinite(item)))
    return `[${value.slice(0, 8).map((item) => describeValue(item))}]`;
  const text = typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 57)}…` : text;
}
