import { type BlockGrid, blocksOf } from "../../document/index.ts";
import { type AssetReader, readBlock } from "../../scene/index.ts";
import { holdsPlants, PlantList } from "./plant-list.ts";

/** Undefined while it is loading, or if it can't be read. */
export function readCell(assets: AssetReader, name: string | undefined): PlantList | undefined {
  const state = name === undefined ? undefined : readBlock(assets, name);
  return state?.status === "ready" && holdsPlants(state.content) ? new PlantList(state.content) : undefined;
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

/** By the kind's number. */
export function countPlants(assets: AssetReader, cells: BlockGrid): Map<number, number> {
  const counts = new Map<number, number>();
  forEachPlant(assets, cells, (list, index) =>
    counts.set(list.kindOf(index), (counts.get(list.kindOf(index)) ?? 0) + 1),
  );
  return counts;
}
