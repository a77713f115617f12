// A patch holds only what differs, so a stroke on a terrain is journalled without the names of all its other blocks.
// `[]` removes a value, `[value]` sets it, and an object patches an object key by key.
import { isList, isObject, type Json, jsonEqual, own } from "../../document/index.ts";

export function patchBetween(before: Json | undefined, after: Json | undefined): Json {
  if (!isObject(before) || !isObject(after)) return after === undefined ? [] : [after];
  const entries: [string, Json][] = [];
  for (const key in before) if (!Object.hasOwn(after, key)) entries.push([key, []]);
  for (const key in after) {
    const was = own(before, key);
    if (!jsonEqual(was, after[key])) entries.push([key, patchBetween(was, after[key])]);
  }
  return Object.fromEntries(entries);
}

export function applyPatch(value: Json | undefined, patch: Json | undefined): Json | undefined {
  if (!isObject(patch)) return isList(patch) ? patch[0] : value;
  const entries = new Map(Object.entries(isObject(value) ? value : {}));
  for (const [key, inner] of Object.entries(patch)) {
    const patched = applyPatch(entries.get(key), inner);
    if (patched === undefined) entries.delete(key);
    else entries.set(key, patched);
  }
  return Object.fromEntries(entries);
}
