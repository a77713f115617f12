// The decoder unpacks whatever a PNG's chunks hold, however small the picture is.
import { inflateAtMost, MOST_INFLATION, tagAt } from "../../project/index.ts";

/** What can't unpack to more than this is not worth unpacking twice. It is also ample for a colour profile. */
const HARMLESS_BYTES = 64 * 2 ** 20;
const ZLIB_HEADER = 2;
/** Four channels of 16 bits. */
const MOST_BYTES_A_PIXEL = 8;

function chunksOf(bytes: Uint8Array, tag: string): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: Uint8Array[] = [];
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at))
    if (tagAt(bytes, at + 4, 4) === tag) chunks.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  return chunks;
}

function fits(most: number, parts: readonly Uint8Array[]): boolean {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length * MOST_INFLATION <= Math.max(most, HARMLESS_BYTES)) return true;
  let header = ZLIB_HEADER;
  const stream = parts.map((part) => {
    const rest = part.subarray(header);
    header -= part.length - rest.length;
    return rest;
  });
  return inflateAtMost(most, stream);
}

/** Throws the bare cause if a PNG holds far more than a picture of its size can. */
export function refusePngBomb(bytes: Uint8Array, width: number, height: number): void {
  // Each row has a byte for its filter, and an interlaced picture has nearly twice the rows.
  const pixelBytes = (width * MOST_BYTES_A_PIXEL + 2) * height + 8;
  // A profile follows its name, a zero and the number of its method.
  const profiles = chunksOf(bytes, "iCCP").map((chunk) => chunk.subarray(chunk.indexOf(0) + 2));
  if (!fits(pixelBytes, chunksOf(bytes, "IDAT")) || !profiles.every((one) => fits(HARMLESS_BYTES, [one])))
    throw new Error(`it unpacks to more than a picture of ${width} × ${height} pixels holds`);
}
