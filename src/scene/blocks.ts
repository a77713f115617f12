import type { BlockGrid, BlockRow } from "../document/index.ts";
import { type AssetReader, type AssetState, defineAssetType } from "./assets.ts";

/** The bytes of a block. They are shared, so they are never changed: an edit makes a copy. */
export type Block = Uint8Array<ArrayBuffer>;

export const BLOCK = defineAssetType<Block>("Block");

/** Takes a name from a `blocks` field. */
export function readBlock(assets: AssetReader, name: string): AssetState<Block> {
  return assets.stateOf(BLOCK, { asset: name });
}

const loadedRows = new WeakSet<BlockRow>();

/** Asks for all of a grid's blocks, and names those that are loading or broken. It costs only the rows that are new. */
export function absentBlocks(assets: AssetReader, grid: BlockGrid): string[] {
  return Object.values(grid).flatMap((row) => {
    if (loadedRows.has(row)) return [];
    const absent = Object.values(row).filter((name) => readBlock(assets, name).status !== "ready");
    if (absent.length === 0) loadedRows.add(row);
    return absent;
  });
}

/** Asks for all of a grid's blocks. False while any is on its way. */
export function loadBlocks(assets: AssetReader, grid: BlockGrid): boolean {
  return absentBlocks(assets, grid).every((name) => readBlock(assets, name).status !== "loading");
}
