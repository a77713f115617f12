import { type BlockGrid, type BlockPlace, blockAt, changedBlocks } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Signal } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { foliageOf } from "./component.ts";
import { currentFoliage } from "./foliage-targets.ts";
import { cellIndex, type Plant } from "./plant-list.ts";
import { readCell } from "./read-cells.ts";

export function placeOf({ position }: Plant): BlockPlace {
  return { column: cellIndex(position.x), row: cellIndex(position.z) };
}

export function placesOf(plants: readonly Plant[], more: readonly BlockPlace[] = []): BlockPlace[] {
  const places = [...plants.map(placeOf), ...more];
  return [...new Map(places.map((place) => [`${place.column} ${place.row}`, place])).values()];
}

/** The selected instances. They are known by their seeds, so the selection follows them through moves and undo. */
class PlantSelection {
  readonly changed = new Signal();
  private node: SceneNode | undefined;
  private seeds = new Set<number>();
  private grid: BlockGrid = {};
  private found: readonly Plant[] = [];

  constructor(private readonly editor: Editor) {
    this.changed.subscribe(() => {
      editor.commandStateChanged.emit();
      editor.viewport.requestFrame();
    });
  }

  get plants(): readonly Plant[] {
    const node = currentFoliage(this.editor);
    if (!node || node !== this.node || this.seeds.size === 0) return NONE;
    const { cells } = foliageOf(node);
    if (cells !== this.grid) this.findAgain(cells);
    return this.found;
  }

  set(plants: readonly Plant[]): void {
    this.node = currentFoliage(this.editor);
    this.seeds = new Set(plants.map(({ seed }) => seed));
    [this.grid, this.found] = [this.node ? foliageOf(this.node).cells : {}, plants];
    this.changed.emit();
  }

  /** They can only be where they were, or in a cell that has changed. */
  private findAgain(cells: BlockGrid): void {
    const found: Plant[] = [];
    for (const { column, row } of placesOf(this.found, changedBlocks(this.grid, cells))) {
      const list = readCell(this.editor.tab.scene.assets, blockAt(cells, column, row));
      for (let index = 0; list && index < list.count; index++)
        if (this.seeds.has(list.seedOf(index))) found.push(list.read(index));
    }
    [this.grid, this.found] = [cells, found];
  }
}

const NONE: readonly Plant[] = [];

export const plantSelection = defineService((editor) => new PlantSelection(editor));

export function describePlants(count: number): string {
  return count === 1 ? "1 instance" : `${count.toLocaleString("en")} instances`;
}
