// The edits that a curve's keys and a gradient's stops have in common.
import type { JsonObject } from "../../document/index.ts";

export type TimedKey = JsonObject & { readonly time: number };
export type TimedKeys = readonly TimedKey[];

export function roundTime(time: number): number {
  return Math.round(Math.min(Math.max(time, 0), 1) * 1000) / 1000;
}

/** A key stops at its neighbours, so that it keeps its index while it is dragged or typed. */
export function withKey(keys: TimedKeys, index: number, key: TimedKey): TimedKeys {
  const time = Math.min(Math.max(key.time, keys[index - 1]?.time ?? 0), keys[index + 1]?.time ?? 1);
  return keys.with(index, { ...key, time });
}

/** Where a new key at this time belongs. */
export function placeFor(keys: TimedKeys, time: number): number {
  return keys.findLastIndex((key) => key.time <= time) + 1;
}

/** Halfway to the next key or the end or, for a key that is at the end, halfway back. */
export function timeBeside(keys: TimedKeys, index: number): number {
  const time = keys[index]?.time ?? 0;
  const other = keys[index + 1]?.time ?? (time < 1 ? 1 : (keys[index - 1]?.time ?? 0));
  return roundTime((time + other) / 2);
}
