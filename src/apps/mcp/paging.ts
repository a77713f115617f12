import { z } from "zod";

export const PAGE_ARGUMENTS = {
  offset: z.int().min(0).default(0).describe("The nextOffset of the page before"),
  limit: z.int().min(1).max(500).default(100),
};

/** Keeps a page of long rows within what one answer may hold. */
const MOST_CHARACTERS = 50_000;

export interface Page {
  readonly total: number;
  /** Absent on the last page. */
  readonly nextOffset: number | undefined;
  readonly items: readonly unknown[];
}

export function pageOf<T>(
  all: readonly T[],
  { offset, limit }: { readonly offset: number; readonly limit: number },
  toRow: (item: T) => unknown,
): Page {
  const items: unknown[] = [];
  let characters = 0;
  for (const item of all.slice(offset, offset + limit)) {
    const row = toRow(item);
    characters += JSON.stringify(row).length;
    if (characters > MOST_CHARACTERS && items.length > 0) break;
    items.push(row);
  }
  const end = offset + items.length;
  return { total: all.length, nextOffset: end < all.length ? end : undefined, items };
}
