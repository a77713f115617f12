// A tile's block holds layers of samples, each a colour and the depth at which it was painted. It names no triangle.
// Whatever has become of the mesh, a sample shows on the surface that is now nearest to it in depth, provided that
// this surface has no nearer sample. Bare surfaces are sampled too, so paint does not fall through a new hole onto them.
import type { Block } from "../../scene/index.ts";
import { TILE_TEXELS } from "./projection.ts";
import { type Layer, NO_TRIANGLE } from "./tile-layers.ts";

/** For each texel: red, green and blue in sRGB and multiplied by alpha, and then alpha. */
export type TileImage = Uint8Array<ArrayBuffer>;

const LAYER_BYTES = TILE_TEXELS * 8;
const STEPS_A_TEXEL = 4;
/** A depth is stored as an odd number, and zero stands for no sample. */
const NO_SAMPLE = 0;

export function isTileBlock(block: Block): boolean {
  return block.length > 0 && block.length % LAYER_BYTES === 0;
}

function storedDepth(depth: number): number {
  return Math.round(depth * STEPS_A_TEXEL) * 2 + 1;
}

/** A block as pairs of words: a colour, which is zero where there is no paint, and a depth. */
function wordsOf(bytes: Uint8Array<ArrayBuffer> | undefined): Int32Array {
  return bytes ? new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4) : new Int32Array();
}

function distanceTo(layer: Layer, texel: number, depth: number): number {
  return Math.abs(storedDepth(layer.depths[texel] as number) - depth);
}

/** The place in `words` of the sample that a texel of a layer shows, or -1. */
function sampleFor(words: Int32Array, layers: readonly Layer[], layer: Layer, texel: number): number {
  if (layer.triangles[texel] === NO_TRIANGLE) return -1;
  let nearest = -1;
  let least = Infinity;
  for (let at = texel * 2; at < words.length; at += TILE_TEXELS * 2) {
    const depth = words[at + 1] as number;
    const distance = depth === NO_SAMPLE ? Infinity : distanceTo(layer, texel, depth);
    if (distance >= least) continue;
    nearest = at;
    least = distance;
  }
  if (nearest < 0 || least === 0) return nearest;
  // A margin is no rival, or a face that was pulled out of a wall would get a bare rim.
  const isRival = (other: Layer): boolean =>
    other.triangles[texel] !== NO_TRIANGLE &&
    other.gaps[texel] === 0 &&
    distanceTo(other, texel, words[nearest + 1] as number) < least;
  return layer.gaps[texel] === 0 && layers.some(isRival) ? -1 : nearest;
}

export interface ReadTile {
  /** One for each layer. */
  readonly images: readonly TileImage[];
  /** The samples that show nowhere, as under a cutter, with three numbers for each: texel, colour and depth. */
  readonly unseen: readonly number[];
}

export function readTile(block: Block | undefined, layers: readonly Layer[]): ReadTile {
  const words = wordsOf(block);
  const isSeen = new Uint8Array(words.length);
  const images = layers.map((layer) => {
    const colors = new Int32Array(TILE_TEXELS);
    for (let texel = 0; block && texel < TILE_TEXELS; texel++) {
      const at = sampleFor(words, layers, layer, texel);
      if (at < 0) continue;
      colors[texel] = words[at] as number;
      isSeen[at] = 1;
    }
    return new Uint8Array(colors.buffer);
  });
  const unseen: number[] = [];
  for (let at = 0; at < words.length; at += 2)
    if (words[at] !== 0 && !isSeen[at])
      unseen.push((at / 2) % TILE_TEXELS, words[at] as number, words[at + 1] as number);
  return { images, unseen };
}

/** Undefined if no paint is left. */
export function writeTile({ images, unseen }: ReadTile, layers: readonly Layer[]): Block | undefined {
  const colors = images.map(wordsOf);
  const isPainted = new Uint8Array(TILE_TEXELS);
  for (const layer of colors)
    for (let texel = 0; texel < TILE_TEXELS; texel++) if (layer[texel] !== 0) isPainted[texel] = 1;
  for (let at = 0; at < unseen.length; at += 3) isPainted[unseen[at] as number] = 1;
  const [stored, heights] = [[] as Int32Array[], new Uint8Array(TILE_TEXELS)];
  const stack = (texel: number, color: number, depth: number): void => {
    const height = heights[texel] as number;
    const words = stored[height] ?? new Int32Array(TILE_TEXELS * 2);
    stored[height] = words;
    heights[texel] = height + 1;
    words[texel * 2] = color;
    words[texel * 2 + 1] = depth;
  };
  layers.forEach(({ triangles, depths }, index) => {
    for (let texel = 0; texel < TILE_TEXELS; texel++)
      if (isPainted[texel] && triangles[texel] !== NO_TRIANGLE)
        stack(texel, colors[index]?.[texel] as number, storedDepth(depths[texel] as number));
  });
  for (let at = 0; at < unseen.length; at += 3)
    stack(unseen[at] as number, unseen[at + 1] as number, unseen[at + 2] as number);
  if (stored.length === 0) return undefined;
  const block = new Int32Array(stored.length * TILE_TEXELS * 2);
  stored.forEach((words, index) => void block.set(words, index * TILE_TEXELS * 2));
  return new Uint8Array(block.buffer);
}
