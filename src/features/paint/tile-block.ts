// A tile's block holds a byte for each texel that counts its samples, and then the samples, each a colour and the depth
// at which it was painted. It names no triangle. Whatever has become of the mesh, a sample shows on the surface that is
// now nearest to it in depth, provided that this surface has no nearer sample. The bare surfaces behind a painted
// texel are sampled too, so that paint does not fall onto them through a new hole.
import type { Block } from "../../scene/index.ts";
import { TILE_TEXELS } from "./projection.ts";
import { type Layer, NO_TRIANGLE } from "./tile-layers.ts";

/** For each texel: red, green and blue in sRGB and multiplied by alpha, and then alpha. */
export type TileImage = Uint8Array<ArrayBuffer>;

const SAMPLE_BYTES = 8;
const MOST_SAMPLES = 255;
const STEPS_A_TEXEL = 4;

export interface TilePaint {
  /** By layer. A bare one has none. */
  readonly images: readonly (TileImage | undefined)[];
  /** The samples that show nowhere, as under a cutter, in order: a texel, a colour and a depth for each. */
  readonly unseen: readonly number[];
}

export function isTileBlock(block: Block): boolean {
  let samples = 0;
  for (let texel = 0; texel < TILE_TEXELS; texel++) samples += block[texel] ?? 0;
  return block.length === TILE_TEXELS + samples * SAMPLE_BYTES;
}

function depthAt({ depths }: Layer, texel: number): number {
  return Math.round((depths[texel] as number) * STEPS_A_TEXEL);
}

/** Of the samples from `first` up to `end`, which are places in `words`. */
function nearestSample(words: Int32Array, first: number, end: number, depth: number): number {
  let nearest = first;
  for (let at = first + 2; at < end; at += 2)
    if (Math.abs((words[at + 1] as number) - depth) < Math.abs((words[nearest + 1] as number) - depth))
      nearest = at;
  return nearest;
}

/** Margins neither lose a sample nor take one away, or a face that was pulled out of a wall would get a bare rim. */
function hasRival(layers: readonly Layer[], layer: Layer, texel: number, depth: number): boolean {
  const distance = Math.abs(depthAt(layer, texel) - depth);
  if (distance === 0 || layer.gaps[texel] !== 0) return false;
  for (const other of layers) {
    const isWithin = other.triangles[texel] !== NO_TRIANGLE && other.gaps[texel] === 0;
    if (isWithin && Math.abs(depthAt(other, texel) - depth) < distance) return true;
  }
  return false;
}

/** So that the view need not read back what a stroke has just written. */
const justWritten = new WeakMap<readonly Layer[], { readonly block: Block; readonly paint: TilePaint }>();

export function readTile(block: Block | undefined, layers: readonly Layer[]): TilePaint {
  if (!block) return { images: layers.map(() => undefined), unseen: [] };
  const known = justWritten.get(layers);
  if (known?.block === block) return known.paint;
  const words = new Int32Array(block.buffer, TILE_TEXELS, (block.length - TILE_TEXELS) / 4);
  const colors = layers.map((): Int32Array<ArrayBuffer> | undefined => undefined);
  const [isSeen, unseen] = [new Uint8Array(words.length), [] as number[]];
  for (let texel = 0, end = 0; texel < TILE_TEXELS; texel++) {
    const first = end;
    end += (block[texel] as number) * 2;
    for (let index = 0; end > first && index < layers.length; index++) {
      const layer = layers[index] as Layer;
      if (layer.triangles[texel] === NO_TRIANGLE) continue;
      const at = nearestSample(words, first, end, depthAt(layer, texel));
      if (words[at] === 0 || hasRival(layers, layer, texel, words[at + 1] as number)) continue;
      colors[index] ??= new Int32Array(TILE_TEXELS);
      (colors[index] as Int32Array)[texel] = words[at] as number;
      isSeen[at] = 1;
    }
    for (let at = first; at < end; at += 2)
      if (words[at] !== 0 && !isSeen[at]) unseen.push(texel, words[at] as number, words[at + 1] as number);
  }
  return { images: colors.map((image) => image && new Uint8Array(image.buffer)), unseen };
}

/** Has a 1 for each texel with any paint. */
function paintedTexels(colors: readonly (Int32Array | undefined)[], unseen: readonly number[]): Uint8Array {
  const painted = new Uint8Array(TILE_TEXELS);
  for (const layer of colors)
    for (let texel = 0; layer && texel < TILE_TEXELS; texel++) if (layer[texel] !== 0) painted[texel] = 1;
  for (let at = 0; at < unseen.length; at += 3) painted[unseen[at] as number] = 1;
  return painted;
}

let scratch = new Int32Array();

/** Undefined if no paint is left. The images must not be changed afterwards. */
export function writeTile(paint: TilePaint, layers: readonly Layer[]): Block | undefined {
  const { images, unseen } = paint;
  const colors = images.map((image) => image && new Int32Array(image.buffer));
  const counts = paintedTexels(colors, unseen);
  const room = TILE_TEXELS * layers.length * 2 + unseen.length;
  if (scratch.length < room) scratch = new Int32Array(room);
  let end = 0;
  for (let texel = 0, next = 0; texel < TILE_TEXELS; texel++) {
    const first = end;
    for (let index = 0; counts[texel] !== 0 && index < layers.length; index++) {
      const layer = layers[index] as Layer;
      if (layer.triangles[texel] === NO_TRIANGLE) continue;
      scratch[end++] = colors[index]?.[texel] ?? 0;
      scratch[end++] = depthAt(layer, texel);
    }
    for (; next < unseen.length && unseen[next] === texel; next += 3) {
      if (end - first === MOST_SAMPLES * 2) continue;
      scratch[end++] = unseen[next + 1] as number;
      scratch[end++] = unseen[next + 2] as number;
    }
    counts[texel] = (end - first) / 2;
  }
  if (end === 0) return undefined;
  const block = new Uint8Array(TILE_TEXELS + end * 4);
  block.set(counts);
  block.set(new Uint8Array(scratch.buffer, 0, end * 4), TILE_TEXELS);
  justWritten.set(layers, { block, paint });
  return block;
}
