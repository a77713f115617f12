import { generateNKeysBetween } from "fractional-indexing";

/**
 * Ascending keys that sort between two neighbours, or undefined if there is no room.
 * A file may hold any string as a key, and two branches may have chosen the same one.
 */
export function orderKeysBetween(
  before: string | undefined,
  after: string | undefined,
  count: number,
): string[] | undefined {
  if (after === undefined) return orderKeysAfter(before, count);
  if (before !== undefined && before >= after) return undefined;
  return generated(before, after, count);
}

/** Ascending keys that sort after `last`. There is always room. */
export function orderKeysAfter(last: string | undefined, count: number): string[] {
  return (
    generated(last, undefined, count) ?? generateNKeysBetween(null, null, count).map((key) => last + key)
  );
}

function generated(
  before: string | undefined,
  after: string | undefined,
  count: number,
): string[] | undefined {
  try {
    const keys = generateNKeysBetween(before ?? null, after ?? null, count);
    // The library assumes its own alphabet, and keys from a file need not be in it.
    const fits = (key: string): boolean =>
      (before === undefined || key > before) && (after === undefined || key < after);
    return keys.every(fits) ? keys : undefined;
  } catch {
    return undefined;
  }
}
