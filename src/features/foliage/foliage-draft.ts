import type { Vector3 } from "three";
import { type BlockGrid, type BlockPlace, blockAt, blocksOf } from "../../document/index.ts";
import { requireBlock, type SceneEdit, type SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { CELLS_PATH, foliageOf } from "./component.ts";
import { CELL, cellIndex, createPlant, holdsPlants, type Plant, PlantDraft } from "./plant-list.ts";

/** A rectangle on the map, in the foliage node's space. */
export interface Plot {
  readonly min: Pick<Vector3, "x" | "z">;
  readonly max: Pick<Vector3, "x" | "z">;
}

/** What becomes of an instance that was visited. */
export type Outcome = "keep" | "changed" | "remove";

const BUCKETS = 32;
/** Keeps a cell's place within what a grid of blocks can name. */
const FARTHEST = 1e8;

function bucketOf(coordinate: number, cell: number): number {
  return Math.min(Math.max(Math.floor((coordinate / CELL - cell) * BUCKETS), 0), BUCKETS - 1);
}

class DraftCell {
  isChanged = false;
  /** Lists of the instances in each small square, linked through `next`. They hold an index plus one. */
  private heads: Int32Array | undefined;
  private readonly next: number[] = [];
  private linked = 0;

  constructor(
    readonly place: BlockPlace,
    readonly plants: PlantDraft,
  ) {}

  /** Call this when instances have moved or gone. */
  reshuffled(): void {
    [this.isChanged, this.heads, this.linked] = [true, undefined, 0];
  }

  some({ min, max }: Plot, test: (plants: PlantDraft, index: number) => boolean): boolean {
    const [heads, { column, row }] = [this.link(), this.place];
    for (let z = bucketOf(min.z, row); z <= bucketOf(max.z, row); z++) {
      for (let x = bucketOf(min.x, column); x <= bucketOf(max.x, column); x++) {
        for (let link = heads[z * BUCKETS + x]; link; link = this.next[link - 1])
          if (test(this.plants, link - 1)) return true;
      }
    }
    return false;
  }

  private link(): Int32Array {
    const { plants, place } = this;
    this.heads ??= new Int32Array(BUCKETS * BUCKETS);
    for (; this.linked < plants.count; this.linked++) {
      const [x, z] = [plants.coordinate(this.linked, 0), plants.coordinate(this.linked, 2)];
      const bucket = bucketOf(z, place.row) * BUCKETS + bucketOf(x, place.column);
      this.next[this.linked] = this.heads[bucket] as number;
      this.heads[bucket] = this.linked + 1;
    }
    return this.heads;
  }
}

export function plotAround({ x, z }: Vector3, radius: number): Plot {
  return { min: { x: x - radius, z: z - radius }, max: { x: x + radius, z: z + radius } };
}

/** Changes to one foliage node's instances. It reads only the cells that it is asked about. */
export class FoliageDraft {
  private readonly cells = new Map<string, DraftCell>();

  constructor(
    private readonly tab: SceneTab,
    private readonly node: SceneNode,
    private readonly grid: BlockGrid = foliageOf(node).cells,
  ) {}

  add(plant: Plant): void {
    if (!(plant.position.length() + plant.scale < FARTHEST))
      throw new UserError("That is too far out for foliage.");
    const cell = this.cellAt(cellIndex(plant.position.x), cellIndex(plant.position.z));
    cell.plants.push(plant);
    cell.isChanged = true;
  }

  /** It may also test instances a little outside the plot. */
  some(plot: Plot, test: (plants: PlantDraft, index: number) => boolean): boolean {
    for (let row = cellIndex(plot.min.z); row <= cellIndex(plot.max.z); row++) {
      for (let column = cellIndex(plot.min.x); column <= cellIndex(plot.max.x); column++)
        if (this.cellAt(column, row).some(plot, test)) return true;
    }
    return false;
  }

  /** Visits each instance of the cells that a plot touches, or of all. Gives how many were changed or removed. */
  revise(where: Plot | readonly BlockPlace[] | "all", visit: (plant: Plant) => Outcome): number {
    const [plant, moved]: [Plant, Plant[]] = [createPlant(), []];
    let total = 0;
    for (const cell of this.cellsIn(where)) {
      const { plants, place } = cell;
      let count = 0;
      const removed = plants.removeWhere((index) => {
        const outcome = visit(plants.read(index, plant));
        if (outcome !== "changed" || !plants.write(index, plant)) return outcome === "remove";
        const hasLeft =
          cellIndex(plant.position.x) !== place.column || cellIndex(plant.position.z) !== place.row;
        if (hasLeft) moved.push(plants.read(index));
        else count++;
        return hasLeft;
      });
      if (count + removed > 0) cell.reshuffled();
      total += count + removed;
    }
    for (const one of moved) this.add(one);
    return total;
  }

  /** Writes the cells that have changed since the last call, and gives their places. */
  flush(edit: Pick<SceneEdit, "setBlocks">, also: readonly BlockPlace[] = []): BlockPlace[] {
    const changed = [...this.cells.values()].filter((cell) => cell.isChanged);
    const written = new Set([...changed, ...also.map(({ column, row }) => this.cellAt(column, row))]);
    const blocks = Array.from(written, ({ place, plants }) => ({ ...place, bytes: plants.toBlock() }));
    for (const cell of changed) cell.isChanged = false;
    if (blocks.length > 0) edit.setBlocks(this.node.id, CELLS_PATH, blocks);
    return changed.map(({ place }) => place);
  }

  private cellsIn(where: Plot | readonly BlockPlace[] | "all"): DraftCell[] {
    const places = where === "all" ? blocksOf(this.grid) : "min" in where ? this.placesIn(where) : where;
    return [...new Set(places.map(({ column, row }) => this.cellAt(column, row)))];
  }

  placesIn({ min, max }: Plot): BlockPlace[] {
    const [left, right, top, bottom] = [
      cellIndex(min.x),
      cellIndex(max.x),
      cellIndex(min.z),
      cellIndex(max.z),
    ];
    const places: BlockPlace[] = [];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++)
        if (blockAt(this.grid, column, row) || this.cells.has(`${column} ${row}`))
          places.push({ column, row });
    }
    return places;
  }

  /** Throws for a cell that can't be read, so that its instances are never replaced by none. */
  private cellAt(column: number, row: number): DraftCell {
    const key = `${column} ${row}`;
    const known = this.cells.get(key);
    if (known) return known;
    const name = blockAt(this.grid, column, row);
    const block = requireBlock(this.tab, name);
    if (block && !holdsPlants(block)) throw new UserError(`The side file of ${name} does not hold foliage.`);
    const cell = new DraftCell({ column, row }, new PlantDraft(block));
    this.cells.set(key, cell);
    return cell;
  }
}
