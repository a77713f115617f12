// A block's file is a header of 12 bytes and then a deflate stream. Before deflating, each byte of an item is stored
// as its difference from the same byte of the item before, and those of one place in the item are put together.
import { deflateSync, inflateSync } from "fflate";
import { BLOCK_PREFIX } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Block } from "../scene/index.ts";
import { blockNameOf } from "./block-hash.ts";
import { tagAt } from "./file-signatures.ts";
import { refuseLfsPointer } from "./importers.ts";
import { INFLATED_SLICE, inflateAtMost } from "./inflate.ts";

export const BLOCK_FOLDER = "scene-data";
const BLOCK_SUFFIX = ".block";
/** In bytes. It also bounds what a damaged header can ask for. */
export const LARGEST_BLOCK = 64 * 1024 * 1024;

/** The zero makes git take the file for binary, and the last byte is the format. */
const SIGNATURE = "PLBK\0\x01";
const HEADER_BYTES = 12;

export function blockPath(name: string, folder = BLOCK_FOLDER): string {
  return `${folder}/${name.slice(BLOCK_PREFIX.length)}${BLOCK_SUFFIX}`;
}

/** Undefined for a path that is no block's. */
export function blockNameOfPath(path: string): string | undefined {
  const hash = /^scene-data\/([0-9a-f]{32})\.block$/.exec(path)?.[1];
  return hash && BLOCK_PREFIX + hash;
}

export function encodeBlock(block: Block, stride: number, { isQuick = false } = {}): Uint8Array<ArrayBuffer> {
  const planes = new Uint8Array(block.length);
  for (let lane = 0, to = 0; lane < stride; lane++) {
    for (let from = lane, last = 0; from < block.length; from += stride) {
      planes[to++] = (block[from] as number) - last;
      last = block[from] as number;
    }
  }
  const packed = deflateSync(planes, { level: isQuick ? 0 : 6 });
  const file = new Uint8Array(HEADER_BYTES + packed.length);
  const header = new DataView(file.buffer);
  file.set(Array.from(SIGNATURE, (letter) => letter.charCodeAt(0)));
  header.setUint16(6, stride, true);
  header.setUint32(8, block.length, true);
  file.set(packed, HEADER_BYTES);
  return file;
}

function unpack(file: Uint8Array, stride: number, length: number): Block | undefined {
  if (stride === 0 || length > LARGEST_BLOCK) return undefined;
  const [planes, block] = [new Uint8Array(length), new Uint8Array(length)];
  const packed = file.subarray(HEADER_BYTES);
  try {
    // A stream costs more to set up, and most blocks are small.
    if (packed.length <= INFLATED_SLICE) inflateSync(packed, { out: planes });
    else if (!inflateAtMost(length, [packed], (piece, offset) => planes.set(piece, offset))) return undefined;
  } catch {
    return undefined;
  }
  for (let lane = 0, from = 0; lane < stride; lane++) {
    for (let to = lane, sum = 0; to < length; to += stride) {
      sum = (sum + (planes[from++] as number)) & 255;
      block[to] = sum;
    }
  }
  return block;
}

/** Gives exactly the bytes that the name stands for, or throws a UserError that names the file and the cause. */
export function decodeBlock(
  name: string,
  path: string,
  file: Uint8Array<ArrayBuffer>,
): { block: Block; stride: number } {
  refuseLfsPointer(path, file);
  const remedy = "Restore it from version control or a backup.";
  if (file.length < HEADER_BYTES || tagAt(file, 0, 5) !== SIGNATURE.slice(0, 5))
    throw new UserError(`${path} is not a block of scene data: it does not start as one does. ${remedy}`);
  if (tagAt(file, 0, 6) !== SIGNATURE)
    throw new UserError(`${path} has a format that this Plinth does not read. Update Plinth to open it.`);
  const header = new DataView(file.buffer, file.byteOffset, HEADER_BYTES);
  const stride = header.getUint16(6, true);
  const block = unpack(file, stride, header.getUint32(8, true));
  if (block && blockNameOf(block) === name) return { block, stride };
  throw new UserError(`${path} is damaged: it does not hold what its name says. ${remedy}`);
}
