import { Box2, Vector2 } from "three";
import { type Projection, TILE_STEP } from "./projection.ts";
import type { ShownTile } from "./shown-tiles.ts";

/** One painted layer of one tile. */
export interface Page {
  readonly tile: ShownTile;
  readonly layer: number;
}

export function pagesOf(tiles: ReadonlyMap<string, ShownTile>): Page[] {
  return [...tiles.values()].flatMap((tile) =>
    tile.images.flatMap((image, layer) => (image ? { tile, layer } : [])),
  );
}

/** How the shader finds the page under a point of a triangle. The attributes are those of `PAINT_ATTRIBUTES`. */
export interface PageTable {
  /** The number of a page, counted from 1, or 0 for none. */
  readonly entries: readonly number[];
  readonly paintPlace: Float32Array;
  readonly paintPages: Float32Array;
}

function pagesByTriangle(pages: readonly Page[]): Map<number, number[]> {
  const found = new Map<number, number[]>();
  pages.forEach(({ tile, layer }, page) => {
    for (const [triangle, its] of tile.layerByTriangle)
      if (its === layer && !found.get(triangle)?.push(page)) found.set(triangle, [page]);
  });
  return found;
}

/** Each triangle gets a rectangle of entries that just holds its painted tiles, so it is never cut up. */
export function pageTableOf({ surface, points }: Projection, pages: readonly Page[]): PageTable {
  const entries: number[] = [];
  const [paintPlace, paintPages] = [new Float32Array(surface.count * 6), new Float32Array(surface.count * 9)];
  const places = pages.map(({ tile }) => new Vector2(tile.across, tile.down));
  const point = new Vector2();
  for (const [triangle, own] of pagesByTriangle(pages)) {
    const { min, max } = new Box2().setFromPoints(own.map((page) => places[page] as Vector2));
    const [first, width, height] = [entries.length, max.x - min.x + 1, max.y - min.y + 1];
    for (let count = width * height; count > 0; count--) entries.push(0);
    for (const page of own) {
      const { x, y } = point.subVectors(places[page] as Vector2, min);
      entries[first + y * width + x] = page + 1;
    }
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      point
        .fromArray(points, corner * 3)
        .divideScalar(TILE_STEP)
        .sub(min)
        .toArray(paintPlace, corner * 2);
      paintPages.set([first, width, height], corner * 3);
    }
  }
  return { entries, paintPlace, paintPages };
}
