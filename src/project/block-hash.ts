// A brush names each block that it changes many times a second, so the hash must be fast and synchronous. It guards
// against accidents only. It is MurmurHash3's mixing over four lanes, with the length mixed in at the end.
import { BLOCK_PREFIX } from "../document/index.ts";

const { imul } = Math;
const [FIRST, SECOND, THIRD, FOURTH] = [0x239b961b, 0xab0e9789, 0x38b34ae5, 0xa1e38b93];

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

function avalanche(word: number): number {
  const once = imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function wordsOf(bytes: Uint8Array): Int32Array {
  if (bytes.length % 16 === 0 && bytes.byteOffset % 4 === 0)
    return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const padded = new Uint8Array(Math.ceil(bytes.length / 16) * 16);
  padded.set(bytes);
  return new Int32Array(padded.buffer);
}

function crossMix(lanes: readonly number[]): number[] {
  const sum = lanes.reduce((total, lane) => (total + lane) | 0);
  return lanes.map((lane, index) => (index === 0 ? sum : (lane + sum) | 0));
}

/** Scenes store these names, so the function never changes. */
export function blockNameOf(bytes: Uint8Array): string {
  const words = wordsOf(bytes);
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let at = 0; at < words.length; at += 4) {
    a ^= imul(rotate(imul(words[at] as number, FIRST), 15), SECOND);
    a = (imul(rotate(a, 19) + b, 5) + 0x561ccd1b) | 0;
    b ^= imul(rotate(imul(words[at + 1] as number, SECOND), 16), THIRD);
    b = (imul(rotate(b, 17) + c, 5) + 0x0bcaa747) | 0;
    c ^= imul(rotate(imul(words[at + 2] as number, THIRD), 17), FOURTH);
    c = (imul(rotate(c, 15) + d, 5) + 0x96cd1c35) | 0;
    d ^= imul(rotate(imul(words[at + 3] as number, FOURTH), 18), FIRST);
    d = (imul(rotate(d, 13) + a, 5) + 0x32ac3b17) | 0;
  }
  const lanes = crossMix(crossMix([a, b, c, d].map((lane) => lane ^ bytes.length)).map(avalanche));
  return BLOCK_PREFIX + lanes.map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}
