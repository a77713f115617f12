import type { Block } from "../../scene/index.ts";
import { roundInto } from "./canvas.ts";
import { TILE_TEXELS, type Tile } from "./projection.ts";
import { readTile, type TileImage, type TilePaint, writeTile } from "./tile-block.ts";
import type { TileLayers } from "./tile-layers.ts";

/** One tile, for the length of a stroke. */
export class TileDraft {
  private paint: TilePaint;
  private readonly values = new Map<number, Float32Array>();
  /** By layer: the run of its values that may have changed since the last `settle`. */
  private readonly touched = new Map<number, { first: number; last: number }>();

  constructor(
    readonly tile: Tile,
    readonly surface: TileLayers,
    block: Block | undefined,
  ) {
    this.paint = readTile(block, surface.layers);
  }

  valuesOf(layer: number): Float32Array {
    const known = this.values.get(layer);
    if (known) return known;
    const values = new Float32Array(TILE_TEXELS * 4);
    values.set(this.paint.images[layer] ?? []);
    this.values.set(layer, values);
    return values;
  }

  /** Takes the places in the layer's values at which two texels start. */
  touch(layer: number, first: number, last: number): void {
    const before = this.touched.get(layer) ?? { first, last };
    this.touched.set(layer, { first: Math.min(first, before.first), last: Math.max(last, before.last) });
  }

  /** Rounds what was touched. True if that changed any texel. */
  settle(): boolean {
    const before = this.paint;
    for (const [layer, { first, last }] of this.touched) {
      // The view holds the old image, and knows a new one by its being another object.
      const image: TileImage = this.paint.images[layer]?.slice() ?? new Uint8Array(TILE_TEXELS * 4);
      if (!roundInto(image.subarray(first, last + 4), this.valuesOf(layer).subarray(first, last + 4)))
        continue;
      const isBare = new Int32Array(image.buffer).every((color) => color === 0);
      this.paint = { ...this.paint, images: this.paint.images.with(layer, isBare ? undefined : image) };
    }
    this.touched.clear();
    return this.paint !== before;
  }

  toBlock(): Block | undefined {
    return writeTile(this.paint, this.surface.layers);
  }
}
