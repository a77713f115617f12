// Heights, layer weights and holes are each a sheet of samples, cut into square tiles that don't overlap. No sample is
// stored twice, so no edit can open a seam. A tile that is all zeros is left out.
import type { BlockGrid, BlockRow } from "../../document/index.ts";
import { type AssetReader, type Block, readBlock } from "../../scene/index.ts";
import { MOST_CELLS, MOST_LAYERS } from "./component.ts";

const TILE_BITS = 7;
/** Samples along a side. */
export const TILE = 1 << TILE_BITS;
const MOST_TILES = MOST_CELLS / TILE + 1;

export type Samples = Float32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>;

export interface SheetKind {
  readonly field: "heights" | "weights" | "holes";
  readonly Samples: Float32ArrayConstructor | Uint8ArrayConstructor;
  readonly channels: number;
}

export const HEIGHTS: SheetKind = { field: "heights", Samples: Float32Array, channels: 1 };
export const WEIGHTS: SheetKind = { field: "weights", Samples: Uint8Array, channels: MOST_LAYERS - 1 };
/** A sample stands for the cell that has it as its corner at low X and Z. */
export const HOLES: SheetKind = { field: "holes", Samples: Uint8Array, channels: 1 };

/** Samples, with both ends included. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Tile {
  /** Undefined if it can't be read. It then counts as zeros, and is never written. */
  readonly samples: Samples | undefined;
  readonly problem?: string;
  /** Of heights only. */
  readonly low: number;
  readonly high: number;
}

interface TileRow {
  readonly tiles: readonly (Tile | undefined)[];
  readonly low: number;
  readonly high: number;
  readonly problem: string | undefined;
}

function unreadable(problem: string): Tile {
  return { samples: undefined, problem, low: 0, high: 0 };
}

function decodeTile(kind: SheetKind, name: string, block: Block): Tile {
  const misfit = unreadable(`The side file of ${name} does not hold a terrain's ${kind.field}.`);
  const count = TILE * TILE * kind.channels;
  if (block.length !== count * kind.Samples.BYTES_PER_ELEMENT) return misfit;
  if (kind !== HEIGHTS) return { samples: block, low: 0, high: 0 };
  const samples = new Float32Array(block.buffer, 0, count);
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < count; at++) {
    low = Math.min(low, samples[at] as number);
    high = Math.max(high, samples[at] as number);
  }
  return Number.isFinite(low + high) ? { samples, low, high } : misfit;
}

/** A stroke replaces a few tiles many times a second, so the others are looked at only once. */
const caches = new Map(
  [HEIGHTS, WEIGHTS, HOLES].map((kind) => [
    kind,
    { tiles: new WeakMap<Block, Tile>(), rows: new WeakMap<BlockRow, TileRow>() },
  ]),
);

function readTile(kind: SheetKind, name: string, assets: AssetReader): Tile | "loading" {
  const state = readBlock(assets, name);
  if (state.status !== "ready") return state.status === "loading" ? "loading" : unreadable(state.message);
  const known = caches.get(kind)?.tiles;
  const tile = known?.get(state.content) ?? decodeTile(kind, name, state.content);
  known?.set(state.content, tile);
  return tile;
}

function readRow(kind: SheetKind, names: BlockRow, assets: AssetReader): TileRow | "loading" {
  const known = caches.get(kind)?.rows.get(names);
  if (known) return known;
  const tiles: Tile[] = [];
  let [low, high, isLoading] = [0, 0, false];
  let problem: string | undefined;
  for (let column = 0; column < MOST_TILES; column++) {
    const name = names[column];
    const tile = name && readTile(kind, name, assets);
    if (tile === "loading") isLoading = true;
    else if (tile) {
      tiles[column] = tile;
      [low, high, problem] = [Math.min(low, tile.low), Math.max(high, tile.high), problem ?? tile.problem];
    }
  }
  if (isLoading) return "loading";
  const row = { tiles, low, high, problem };
  if (problem === undefined) caches.get(kind)?.rows.set(names, row);
  return row;
}

export function tileIndex(sample: number): number {
  return sample >> TILE_BITS;
}

/** Where a sample lies within its tile, for a sheet of one channel. */
export function placeInTile(column: number, row: number): number {
  return ((row & (TILE - 1)) << TILE_BITS) | (column & (TILE - 1));
}

/** Calls `visit` with each tile's share of an area. */
export function forTilesIn(area: Area, visit: (column: number, row: number, share: Area) => void): void {
  for (let row = tileIndex(area.top); row <= tileIndex(area.bottom); row++) {
    for (let column = tileIndex(area.left); column <= tileIndex(area.right); column++) {
      visit(column, row, {
        left: Math.max(area.left, column * TILE),
        top: Math.max(area.top, row * TILE),
        right: Math.min(area.right, (column + 1) * TILE - 1),
        bottom: Math.min(area.bottom, (row + 1) * TILE - 1),
      });
    }
  }
}

export class Sheet {
  /** They bound the heights, and always take in 0. */
  readonly low: number = 0;
  readonly high: number = 0;
  /** Why the first tile that can't be read can't. */
  readonly problem: string | undefined;

  private constructor(
    readonly kind: SheetKind,
    readonly grid: BlockGrid,
    private readonly rows: readonly (TileRow | undefined)[],
  ) {
    for (const row of rows) {
      this.low = Math.min(this.low, row?.low ?? 0);
      this.high = Math.max(this.high, row?.high ?? 0);
      this.problem ??= row?.problem;
    }
  }

  /** Undefined while any tile is on its way. */
  static read(kind: SheetKind, grid: BlockGrid, assets: AssetReader): Sheet | undefined {
    const rows: TileRow[] = [];
    let isLoading = false;
    for (let index = 0; index < MOST_TILES; index++) {
      const names = grid[index];
      const row = names && readRow(kind, names, assets);
      if (row === "loading") isLoading = true;
      else if (row) rows[index] = row;
    }
    return isLoading ? undefined : new Sheet(kind, grid, rows);
  }

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  tile(column: number, row: number): Tile | undefined {
    return this.rows[row]?.tiles[column];
  }

  value(column: number, row: number, channel = 0): number {
    const samples = this.rows[row >> TILE_BITS]?.tiles[column >> TILE_BITS]?.samples;
    return samples ? (samples[placeInTile(column, row) * this.kind.channels + channel] as number) : 0;
  }

  /** One area for each tile in which any sample differs. It costs only the rows of tiles that are not shared. */
  areasUnlike(other: Sheet): Area[] {
    const areas: Area[] = [];
    for (let row = 0; row < Math.max(this.rows.length, other.rows.length); row++) {
      if (this.rows[row] === other.rows[row]) continue;
      for (let column = 0; column < MOST_TILES; column++) {
        const area = differenceOf(this.tile(column, row), other.tile(column, row), this.kind.channels);
        const [x, z] = [column * TILE, row * TILE];
        if (area)
          areas.push({
            left: x + area.left,
            top: z + area.top,
            right: x + area.right,
            bottom: z + area.bottom,
          });
      }
    }
    return areas;
  }
}

function differenceOf(first: Tile | undefined, second: Tile | undefined, channels: number): Area | undefined {
  if (first === second) return undefined;
  if (first?.problem || second?.problem) return { left: 0, top: 0, right: TILE - 1, bottom: TILE - 1 };
  const [one, other] = [first?.samples, second?.samples];
  let [left, top, right, bottom] = [TILE, TILE, -1, -1];
  for (let at = 0; at < TILE * TILE * channels; at++) {
    if ((one?.[at] ?? 0) === (other?.[at] ?? 0)) continue;
    const sample = Math.floor(at / channels);
    left = Math.min(left, sample & (TILE - 1));
    right = Math.max(right, sample & (TILE - 1));
    bottom = sample >> TILE_BITS;
    top = Math.min(top, bottom);
  }
  return right < 0 ? undefined : { left, top, right, bottom };
}
