import type { DecodedPng } from "fast-png";
import { messageOf, UserError } from "../../plugin/index.ts";
import { refuseLfsPointer, tagAt, truncated } from "../../project/index.ts";
import type { Bitmap } from "../../scene/index.ts";
import { refusePngBomb } from "./png-bombs.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** Larger textures fail on many of the devices that games run on. */
export const LONGEST_SIDE = 8192;

const SIGNATURE = "\x89PNG\r\n\x1a\n";
const OTHER_FORMATS = [
  ["\xff\xd8\xff", "a JPEG image"],
  ["GIF8", "a GIF image"],
  ["RIFF", "a WebP image or other RIFF file"],
  ["BM", "a BMP image"],
  ["8BPS", "a Photoshop document"],
] as const;

function checkSignature(name: string, bytes: Bytes): void {
  if (bytes.length === 0) throw new UserError(`${name} is empty.`);
  refuseLfsPointer(name, bytes);
  const opening = tagAt(bytes, 0, SIGNATURE.length);
  if (SIGNATURE.startsWith(opening)) return;
  if (opening.startsWith("\x89PNG")) {
    throw new UserError(
      `${name} is damaged: its line endings were converted. Copy it again, as a binary file.`,
    );
  }
  const other = OTHER_FORMATS.find(([start]) => opening.startsWith(start))?.[1];
  if (other) throw new UserError(`${name} is ${other}, not a PNG image. Save it as a PNG.`);
  throw new UserError(`${name} is not a PNG image: it does not start as one does.`);
}

/** The decoder meets a file that was cut short in too many ways to tell the cause from its error. */
function checkWhole(name: string, bytes: Bytes): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = SIGNATURE.length; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (tagAt(bytes, at + 4, 4) === "IEND") return;
  }
  throw truncated(name, bytes);
}

/** The size of a PNG file that is whole. */
export function measurePng(name: string, bytes: Bytes): { width: number; height: number } {
  checkSignature(name, bytes);
  checkWhole(name, bytes);
  if (tagAt(bytes, 12, 4) !== "IHDR" || bytes.length < 33)
    throw new UserError(`${name} is damaged: it has no PNG header. Save it again.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return { width: view.getUint32(16), height: view.getUint32(20) };
}

/** Before decoding, as a small file can claim a size that would take all the memory. */
function checkHeader(name: string, bytes: Bytes, sides: readonly number[]): void {
  if (sides.some((side) => side < 1 || side > LONGEST_SIDE)) {
    throw new UserError(
      `${name} is ${sides.join(" × ")} pixels. Each side must be from 1 to ${LONGEST_SIDE}.`,
    );
  }
  // The decoder would give wrong pixels for these.
  if (bytes[28] !== 0 && (bytes[24] as number) < 8) {
    throw new UserError(`${name} is interlaced with under 8 bits a pixel. Save it without interlacing.`);
  }
}

/** Reads one channel of one pixel. Samples of under eight bits are packed, and each row starts a new byte. */
function samplerOf({ data, depth, channels, width }: DecodedPng): (pixel: number, channel: number) => number {
  if (depth >= 8) return (pixel, channel) => data[pixel * channels + channel] as number;
  const rowBytes = Math.ceil((width * depth) / 8);
  return (pixel) => {
    const bit = (pixel % width) * depth;
    const byte = data[Math.floor(pixel / width) * rowBytes + (bit >> 3)] as number;
    return (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  };
}

function toRgba(png: DecodedPng): Bytes {
  const { width, height, channels, depth, data, palette, transparency } = png;
  if (channels === 4 && depth === 8) return data as Bytes;
  const pixels = new Uint8Array(width * height * 4);
  const sample = samplerOf(png);
  const scale = 255 / (2 ** depth - 1);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = pixel * 4;
    pixels[at + 3] = 255;
    if (palette && channels === 1) {
      pixels.set(palette[sample(pixel, 0)] ?? [0, 0, 0], at);
      continue;
    }
    for (let channel = 0; channel < 3; channel++)
      pixels[at + channel] = Math.round(sample(pixel, channels < 3 ? 0 : channel) * scale);
    if (channels % 2 === 0) pixels[at + 3] = Math.round(sample(pixel, channels - 1) * scale);
    else if (transparency?.every((value, channel) => value === sample(pixel, channel))) pixels[at + 3] = 0;
  }
  return pixels;
}

/** The mean of each pixel's colour channels, stretched to 16 bits. */
function toLevels(png: DecodedPng): Uint16Array {
  const { width, height, channels, depth, palette } = png;
  const sample = samplerOf(png);
  const isIndexed = palette !== undefined && channels === 1;
  const scale = 65535 / (isIndexed ? 255 : 2 ** depth - 1);
  const channelOf = (pixel: number, channel: number): number =>
    isIndexed ? (palette[sample(pixel, 0)]?.[channel] ?? 0) : sample(pixel, channels < 3 ? 0 : channel);
  return new Uint16Array(width * height).map((_, pixel) =>
    Math.round(((channelOf(pixel, 0) + channelOf(pixel, 1) + channelOf(pixel, 2)) / 3) * scale),
  );
}

/** Throws a UserError that names the file and the cause. Colour profiles and gamma are ignored, as engines do. */
async function decodeAs<T>(name: string, bytes: Bytes, convert: (png: DecodedPng) => T): Promise<T> {
  const { width, height } = measurePng(name, bytes);
  checkHeader(name, bytes, [width, height]);
  const { decode } = await import("fast-png");
  try {
    refusePngBomb(bytes, width, height);
    return convert(decode(bytes, { checkCrc: true }));
  } catch (error) {
    throw new UserError(`${name} is damaged (${messageOf(error)}). Copy or save it again.`, { cause: error });
  }
}

export function readPng(name: string, bytes: Bytes): Promise<Bitmap> {
  return decodeAs(name, bytes, (png) => ({ width: png.width, height: png.height, pixels: toRgba(png) }));
}

/** For an image that holds data: its grey levels with none of their bits lost, and its texts by keyword. */
export function readPngLevels(
  name: string,
  bytes: Bytes,
): Promise<{ readonly levels: Uint16Array; readonly text: Readonly<Record<string, string>> }> {
  return decodeAs(name, bytes, (png) => ({ levels: toLevels(png), text: png.text }));
}
