import { inSlices } from "../../plugin/index.ts";

/** In bytes. */
const PART = 2 * 2 ** 20;

function* copy(bytes: Uint8Array<ArrayBuffer>): Generator<undefined, Blob> {
  const parts: Blob[] = [];
  for (let start = 0; start < bytes.length; start += PART) {
    parts.push(new Blob([bytes.subarray(start, start + PART)]));
    yield;
  }
  return new Blob(parts);
}

/** Browsers upload a large Blob many times faster than an array. Making one copies the bytes, a part at a time here. */
export function blobOf(bytes: Uint8Array<ArrayBuffer>): Promise<Blob> {
  return inSlices(copy(bytes));
}
