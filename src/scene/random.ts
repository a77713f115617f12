/** Mixes whole numbers into 32 bits. */
export function hashOf(first: number, second: number, third = 0): number {
  let hash =
    Math.imul(first, 0x9e3779b1) ^ Math.imul(second + 0x7f4a, 0x85ebca77) ^ Math.imul(third + 1, 0xc2b2ae3d);
  hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** From 0 up to 1. */
export function hashToUnit(first: number, second: number, third = 0): number {
  return hashOf(first, second, third) / 2 ** 32;
}

/** Gives the same numbers, from 0 up to 1, for the same seed. */
export function seededRandom(seed: number): () => number {
  let count = 0;
  return () => hashToUnit(seed, count++);
}
