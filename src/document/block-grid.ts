// Bulk data, such as a terrain's heights, is cut into blocks of bytes. A record holds only their names, which are
// hashes of the bytes, so undo, copies, prefabs and merges treat it as any other value.
import { isObject, own } from "./json.ts";

export type BlockRow = { readonly [column: string]: string };

/** Block names by row and then by column. An edit copies the rows that it touches, and shares the rest. */
export type BlockGrid = { readonly [row: string]: BlockRow };

export interface BlockPlace {
  readonly column: number;
  readonly row: number;
}

export interface BlockChange extends BlockPlace {
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export const BLOCK_PREFIX = "block:";
export const BLOCK_NAME = /^block:[0-9a-f]{32}$/;
const WHOLE_NUMBER = /^-?\d{1,9}$/;
const NO_BLOCKS: BlockRow = {};

const soundRows = new WeakSet<object>();

function isBlockRow(row: unknown): boolean {
  if (!isObject(row)) return false;
  if (soundRows.has(row)) return true;
  const isSound = Object.entries(row).every(
    ([column, name]) => WHOLE_NUMBER.test(column) && typeof name === "string" && BLOCK_NAME.test(name),
  );
  if (isSound) soundRows.add(row);
  return isSound;
}

/** It is asked many times in each stroke, so what has passed is remembered. */
export function isBlockGrid(value: unknown): value is BlockGrid {
  if (!isObject(value)) return false;
  for (const key in value) if (!WHOLE_NUMBER.test(key) || !isBlockRow(value[key])) return false;
  return true;
}

export function blockAt(grid: BlockGrid, column: number, row: number): string | undefined {
  return grid[row]?.[column];
}

/** Undefined empties the place. */
export function withBlock(grid: BlockGrid, { column, row }: BlockPlace, name: string | undefined): BlockGrid {
  const line: Record<string, string> = { ...grid[row] };
  const result: Record<string, BlockRow> = { ...grid };
  if (name === undefined) delete line[column];
  else line[column] = name;
  if (name === undefined && Object.keys(line).length === 0) delete result[row];
  else result[row] = line;
  return result;
}

/** The places where two grids differ. Rows that they share are passed over. */
export function changedBlocks(before: BlockGrid, after: BlockGrid): BlockChange[] {
  const changes: BlockChange[] = [];
  if (before === after) return changes;
  for (const row of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, is] = [own(before, row) ?? NO_BLOCKS, own(after, row) ?? NO_BLOCKS];
    if (was === is) continue;
    for (const column of new Set([...Object.keys(was), ...Object.keys(is)])) {
      if (was[column] !== is[column])
        changes.push({ column: Number(column), row: Number(row), before: was[column], after: is[column] });
    }
  }
  return changes;
}

/** In order of row and then of column. */
export function blocksOf(grid: BlockGrid): (BlockPlace & { readonly name: string })[] {
  return changedBlocks({}, grid)
    .map(({ column, row, after }) => ({ column, row, name: after as string }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
}

/** It goes by the text, so it also finds the blocks of overrides and of components that no plugin declares. */
export function blockNamesIn(text: string): Set<string> {
  const found = text.includes(BLOCK_PREFIX) ? text.match(/(?<=")block:[0-9a-f]{32}(?=")/g) : null;
  // Copied, as a part of a string would keep the whole of a scene's text in memory.
  return new Set(structuredClone(found));
}

/** True only if two values surely differ. It passes over all that they share, so it is quick where writing them is not. */
export function namesOtherBlocks(before: unknown, after: unknown): boolean {
  if (before === after) return false;
  if ([before, after].some((value) => typeof value === "string" && BLOCK_NAME.test(value))) return true;
  const [was, is] = [isObject(before) ? before : {}, isObject(after) ? after : {}];
  const keys = new Set([...Object.keys(was), ...Object.keys(is)]);
  return [...keys].some((key) => namesOtherBlocks(own(was, key), own(is, key)));
}
