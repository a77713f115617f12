// Vertex colours are stored with a copy of the triangles that they were painted on, so that they can be carried to
// whatever the mesh has become. Each column of blocks is a run of triangles. A stroke changes only their colours.
import { Color, SRGBColorSpace } from "three";
import { type BlockGrid, blockAt, blocksOf } from "../../document/index.ts";
import type { Block } from "../../scene/index.ts";
import { type ColoredTriangles, carryColors } from "./carry-colors.ts";
import type { Surface } from "./surface.ts";

const RUN = 4096;
const [POSITIONS, COLORS] = [0, 1];
/** For one triangle. */
const [POSITION_BYTES, COLOR_BYTES] = [36, 12];

function joined(blocks: readonly Block[]): Block {
  const whole = new Uint8Array(blocks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const block of blocks) {
    whole.set(block, at);
    at += block.length;
  }
  return whole;
}

/** Undefined if there are none, if `read` lacks a block, or if the blocks don't fit each other. */
export function readColoredTriangles(
  grid: BlockGrid,
  read: (name: string | undefined) => Block | undefined,
): ColoredTriangles | undefined {
  const [positions, colors]: [Block[], Block[]] = [[], []];
  for (let column = 0; blockAt(grid, column, POSITIONS) ?? blockAt(grid, column, COLORS); column++) {
    const [places, paint] = [read(blockAt(grid, column, POSITIONS)), read(blockAt(grid, column, COLORS))];
    const count = (paint?.length ?? 0) / COLOR_BYTES;
    if (!paint || !Number.isInteger(count) || places?.length !== count * POSITION_BYTES) return undefined;
    positions.push(places);
    colors.push(paint);
  }
  if (colors.length === 0) return undefined;
  return { positions: new Float32Array(joined(positions).buffer), colors: joined(colors) };
}

/** The colour of each corner of the surface, in the form of a tile's texels. Undefined as for `readColoredTriangles`. */
export function cornerColors(
  surface: Surface,
  grid: BlockGrid,
  read: (name: string | undefined) => Block | undefined,
): Block | undefined {
  const stored = readColoredTriangles(grid, read);
  return stored && carryColors(stored, surface);
}

export interface VertexBlock {
  readonly column: number;
  readonly row: number;
  readonly bytes: Block | undefined;
}

function runCount(colors: Block): number {
  return Math.ceil(colors.length / COLOR_BYTES / RUN);
}

export function runOfCorner(corner: number): number {
  return Math.floor(corner / 3 / RUN);
}

export function colorBlock(colors: Block, column: number): VertexBlock {
  return {
    column,
    row: COLORS,
    bytes: colors.slice(column * RUN * COLOR_BYTES, (column + 1) * RUN * COLOR_BYTES),
  };
}

/** All that replaces a grid. */
export function allVertexBlocks(before: BlockGrid, { positions, colors }: ColoredTriangles): VertexBlock[] {
  const count = colors.some(Boolean) ? runCount(colors) : 0;
  const kept = Array.from({ length: count }, (_, column) => {
    const run = positions.slice(column * RUN * 9, (column + 1) * RUN * 9);
    return [{ column, row: POSITIONS, bytes: new Uint8Array(run.buffer) }, colorBlock(colors, column)];
  });
  const dropped = blocksOf(before).filter(({ column }) => column >= count);
  return [...kept.flat(), ...dropped.map(({ column, row }) => ({ column, row, bytes: undefined }))];
}

const LINEAR = Float32Array.from(
  { length: 256 },
  (_, byte) => new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r,
);

/** What the corners multiply the surface by, as linear red, green and blue. Bare is white. */
export function tintsOf(colors: Block): Float32Array<ArrayBuffer> {
  const tints = new Float32Array((colors.length / 4) * 3);
  for (let from = 0, to = 0; from < colors.length; from += 4) {
    const bare = 255 - (colors[from + 3] as number);
    for (let channel = 0; channel < 3; channel++)
      tints[to++] = LINEAR[Math.min((colors[from + channel] as number) + bare, 255)] as number;
  }
  return tints;
}
