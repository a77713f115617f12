import { type BlockGrid, type BlockRow, blocksOf } from "../../document/index.ts";
import { type AssetReader, type Block, readBlock } from "../../scene/index.ts";
import { holdsPlants, PlantList } from "./plant-list.ts";

const lists = new WeakMap<Block, PlantList | undefined>();

/** Undefined while it is loading, or if it can't be read. */
export function readCell(assets: AssetReader, name: string | undefined): PlantList | undefined {
  const state = name === undefined ? undefined : readBlock(assets, name);
  if (state?.status !== "ready") return undefined;
  if (!lists.has(state.content))
    lists.set(state.content, holdsPlants(state.content) ? new PlantList(state.content) : undefined);
  return lists.get(state.content);
}

export function forEachPlant(
  assets: AssetReader,
  cells: BlockGrid,
  visit: (list: PlantList, index: number) => void,
): void {
  for (const { name } of blocksOf(cells)) {
    const list = readCell(assets, name);
    for (let index = 0; list && index < list.count; index++) visit(list, index);
  }
}

type Counts = ReadonlyMap<number, number>;

function sumOf(parts: readonly (Counts | undefined)[]): Counts {
  const sums = new Map<number, number>();
  for (const counts of parts)
    counts?.forEach((count, kind) => void sums.set(kind, (sums.get(kind) ?? 0) + count));
  return sums;
}

const rowCounts = new WeakMap<BlockRow, Counts>();

function countRow(assets: AssetReader, row: BlockRow): Counts {
  const known = rowCounts.get(row);
  if (known) return known;
  const cells = Object.values(row).map((name) => readCell(assets, name)?.countKinds());
  const counts = sumOf(cells);
  if (!cells.includes(undefined)) rowCounts.set(row, counts);
  return counts;
}

/** By the kind's number. It costs only the cells that are new. */
export function countPlants(assets: AssetReader, cells: BlockGrid): Counts {
  return sumOf(Object.values(cells).map((row) => countRow(assets, row)));
}
