import type { SceneEdit } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { Terrain } from "./component.ts";
import { type Area, forTilesIn, placeInTile, type Samples, type Sheet, TILE } from "./sheet.ts";

/** A copy of an area's samples, row by row, which a tool may change. */
export class Patch {
  readonly width: number;
  readonly height: number;
  readonly samples: Samples;

  constructor(
    readonly area: Area,
    { Samples, channels }: Sheet["kind"],
  ) {
    [this.width, this.height] = [area.right - area.left + 1, area.bottom - area.top + 1];
    this.samples = new Samples(this.width * this.height * channels);
  }

  /** For a sheet of one channel. */
  indexOf(column: number, row: number): number {
    return (row - this.area.top) * this.width + column - this.area.left;
  }
}

interface DraftTile {
  readonly column: number;
  readonly row: number;
  readonly samples: Samples;
  /** False once it has been handed to the edit, after which it must stay as it is. */
  isOwn: boolean;
}

/** Changes to one sheet. It copies only the tiles that are written to. */
export class SheetDraft {
  private readonly tiles = new Map<string, DraftTile>();

  constructor(readonly original: Sheet) {}

  /** Throws for a tile that can't be read, so that nothing is ever built on its stand-in. */
  read(area: Area, { asItWas = false } = {}): Patch {
    const { kind } = this.original;
    const patch = new Patch(area, kind);
    forTilesIn(area, (column, row, share) => {
      const drafted = asItWas ? undefined : this.tiles.get(`${column} ${row}`);
      const samples = drafted?.samples ?? this.originalAt(column, row);
      const length = (share.right - share.left + 1) * kind.channels;
      for (let line = share.top; samples && line <= share.bottom; line++) {
        const from = placeInTile(share.left, line) * kind.channels;
        patch.samples.set(
          samples.subarray(from, from + length),
          patch.indexOf(share.left, line) * kind.channels,
        );
      }
    });
    return patch;
  }

  /** True if any sample is now another. */
  write(patch: Patch): boolean {
    const { channels } = this.original.kind;
    let hasChanged = false;
    forTilesIn(patch.area, (column, row, share) => {
      let samples = this.tiles.get(`${column} ${row}`)?.samples ?? this.originalAt(column, row);
      let isOwn = false;
      const length = (share.right - share.left + 1) * channels;
      for (let line = share.top; line <= share.bottom; line++) {
        const [from, to] = [
          patch.indexOf(share.left, line) * channels,
          placeInTile(share.left, line) * channels,
        ];
        for (let along = 0; along < length; along++) {
          const value = patch.samples[from + along] as number;
          if (value === (samples?.[to + along] ?? 0) || !Number.isFinite(value)) continue;
          if (!isOwn) samples = this.own(column, row);
          (samples as Samples)[to + along] = value;
          isOwn = hasChanged = true;
        }
      }
    });
    return hasChanged;
  }

  /** Writes the tiles that have changed since the last call. */
  flush(edit: SceneEdit, id: string): void {
    const changed = [...this.tiles.values()].filter((tile) => tile.isOwn);
    if (changed.length === 0) return;
    for (const tile of changed) tile.isOwn = false;
    const blocks = changed.map(({ column, row, samples }) => ({
      column,
      row,
      bytes: samples.some(Boolean) ? new Uint8Array(samples.buffer) : undefined,
    }));
    edit.setBlocks(id, `components.${Terrain.name}.${this.original.kind.field}`, blocks);
  }

  private originalAt(column: number, row: number): Samples | undefined {
    const tile = this.original.tile(column, row);
    if (tile?.problem)
      throw new UserError(`${tile.problem} Until then, this part of the terrain can't be edited.`);
    return tile?.samples;
  }

  private own(column: number, row: number): Samples {
    const drafted = this.tiles.get(`${column} ${row}`);
    if (drafted?.isOwn) return drafted.samples;
    const { Samples, channels } = this.original.kind;
    const samples =
      (drafted?.samples ?? this.originalAt(column, row))?.slice() ?? new Samples(TILE * TILE * channels);
    this.tiles.set(`${column} ${row}`, { column, row, samples, isOwn: true });
    return samples;
  }
}
