import type { Vec2 } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { hasSuffix, refuseLfsPointer } from "../../project/index.ts";
import { measurePng, readPngLevels } from "../images/commands.ts";
import { MOST_CELLS } from "./component.ts";
import type { Ground } from "./ground.ts";
import { forSamplesIn } from "./workpiece.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export const HEIGHTMAP_SUFFIXES = [".png", ".r16", ".raw"];
const WHITE = 65535;
/** The keyword of the PNG text that says what black and white stand for, in metres. */
const RANGE_KEYWORD = "Height range";

export interface Heightmap {
  readonly width: number;
  readonly height: number;
  /** From 0 to 65535, row by row from the top, which is low Z. */
  readonly levels: Uint16Array;
  readonly range?: Vec2 | undefined;
}

function checkSize(name: string, width: number, height: number): void {
  if (Math.min(width, height) < 2 || Math.max(width, height) > MOST_CELLS + 1)
    throw new UserError(
      `${name} is ${width} × ${height} pixels. Each side of a heightmap must be from 2 to ${MOST_CELLS + 1}.`,
    );
}

function readRaw(name: string, bytes: Bytes): Heightmap {
  refuseLfsPointer(name, bytes);
  const side = Math.sqrt(bytes.length / 2);
  if (!Number.isInteger(side))
    throw new UserError(
      `${name} has ${bytes.length} bytes, which is no square of 16-bit heights. Save it as a PNG.`,
    );
  checkSize(name, side, side);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const levels = new Uint16Array(side * side).map((_, at) => view.getUint16(at * 2, true));
  return { width: side, height: side, levels };
}

function rangeIn(text: string | undefined): Vec2 | undefined {
  const [low = Number.NaN, high = Number.NaN] = text?.split(" ").map(Number) ?? [];
  return low < high && Math.max(-low, high) < 1e6 ? [low, high] : undefined;
}

export async function readHeightmap(name: string, bytes: Bytes): Promise<Heightmap> {
  if (hasSuffix(name, ".r16") || hasSuffix(name, ".raw")) return readRaw(name, bytes);
  const { width, height } = measurePng(name, bytes);
  checkSize(name, width, height);
  const { levels, text } = await readPngLevels(name, bytes);
  return { width, height, levels, range: rangeIn(text[RANGE_KEYWORD]) };
}

/** The range that it was imported with, if its heights still fit in that. */
export function rangeOf(ground: Ground): Vec2 {
  let [low, high] = [Infinity, -Infinity];
  forSamplesIn(ground.whole, (column, row) => {
    low = Math.min(low, ground.heights.value(column, row));
    high = Math.max(high, ground.heights.value(column, row));
  });
  const [black, white] = ground.values.heightRange;
  if (black < white && low >= Math.fround(black) && high <= Math.fround(white)) return [black, white];
  return [low, high > low ? high : low + 1];
}

/** A 16-bit grey PNG, or raw little-endian heights if the name asks for those. */
export async function writeHeightmap(name: string, ground: Ground): Promise<{ bytes: Bytes; range: Vec2 }> {
  if (ground.heights.problem) throw new UserError(`${ground.heights.problem} Nothing was exported.`);
  const [width, height, range] = [ground.across + 1, ground.down + 1, rangeOf(ground)];
  const data = new Uint16Array(width * height);
  forSamplesIn(ground.whole, (column, row) => {
    const share = (ground.heights.value(column, row) - range[0]) / (range[1] - range[0]);
    data[row * width + column] = Math.round(Math.min(Math.max(share, 0), 1) * WHITE);
  });
  if (!hasSuffix(name, ".png")) return { bytes: new Uint8Array(data.buffer), range };
  const { encode } = await import("fast-png");
  const text = { [RANGE_KEYWORD]: range.join(" ") };
  return { bytes: encode({ width, height, data, depth: 16, channels: 1, text }) as Bytes, range };
}

export function describeRange(range: Vec2): string {
  const [black, white] = range.map((height) => Number(height.toPrecision(6)));
  return `Black is ${black} m and white is ${white} m.`;
}

export function heightOfLevel(level: number, [low, high]: Vec2): number {
  return low + (level / WHITE) * (high - low);
}
