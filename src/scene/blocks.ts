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

/** Asks for all of a grid's blocks. False while any is on its way. It costs only the rows that are new. */
export function loadBlocks(assets: AssetReader, grid: BlockGrid): boolean {
  let isLoading = false;
  for (const key in grid) {
    const row = grid[key] as BlockRow;
    if (loadedRows.has(row)) continue;
    const statuses = Object.values(row).map((name) => readBlock(assets, name).status);
    if (statuses.every((status) => status === "ready")) loadedRows.add(row);
    isLoading ||= statuses.includes("loading");
  }
  return !isLoading;
}
