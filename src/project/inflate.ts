import { Inflate } from "fflate";

/** No byte of a deflate stream stands for more than this many. */
export const MOST_INFLATION = 1032;
/** What one slice unpacks to is held at once. */
export const INFLATED_SLICE = 16_384;

/**
 * Unpacks a raw deflate stream in slices, and gives false as soon as it has more than `most` bytes, since a file of
 * a megabyte can hold a gigabyte. `take` gets each piece with its offset. It throws if the stream is damaged.
 */
export function inflateAtMost(
  most: number,
  parts: readonly Uint8Array[],
  take?: (piece: Uint8Array, offset: number) => void,
): boolean {
  let total = 0;
  const stream = new Inflate((piece) => {
    if (total + piece.length <= most) take?.(piece, total);
    total += piece.length;
  });
  for (const part of parts) {
    for (let at = 0; at < part.length && total <= most; at += INFLATED_SLICE)
      stream.push(part.subarray(at, at + INFLATED_SLICE));
  }
  return total <= most;
}
