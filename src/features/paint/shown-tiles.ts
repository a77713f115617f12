import { blocksOf } from "../../document/index.ts";
import type { AssetReader } from "../../scene/index.ts";
import { blockIfReady, type PaintValues } from "./component.ts";
import { keyOf, type Projection, type Tile, tileAt } from "./projection.ts";
import { isTileBlock, readTile, type TileImage } from "./tile-block.ts";
import { layersOf } from "./tile-layers.ts";

/** One tile's paint, on the surface as it is now. */
export interface ShownTile extends Tile {
  readonly block: string;
  /** By layer. A bare one has none. */
  readonly images: readonly (TileImage | undefined)[];
  readonly layerByTriangle: ReadonlyMap<number, number>;
}

const lastShown = new WeakMap<Projection, ReadonlyMap<string, ShownTile>>();

/** By `keyOf`, without those that can't be read. A tile that has not changed since the last call is the same object. */
export function shownTiles(
  projection: Projection,
  { texels }: PaintValues,
  assets: AssetReader,
): ReadonlyMap<string, ShownTile> {
  const [before, shown] = [lastShown.get(projection), new Map<string, ShownTile>()];
  const show = (tile: Tile, name: string): ShownTile | undefined => {
    const block = blockIfReady(assets, name);
    if (!block || !isTileBlock(block)) return undefined;
    const { layers, layerByTriangle } = layersOf(projection, tile);
    return { ...tile, block: name, images: readTile(block, layers).images, layerByTriangle };
  };
  for (const { name, ...place } of blocksOf(texels)) {
    const tile = tileAt(place);
    const known = before?.get(keyOf(tile));
    const found = known?.block === name ? known : show(tile, name);
    if (found) shown.set(keyOf(tile), found);
  }
  lastShown.set(projection, shown);
  return shown;
}
