import { Plane, Triangle, Vector3 } from "three";
import {
  keyOf,
  MARGIN,
  type Projection,
  TILE_SIDE,
  TILE_STEP,
  TILE_TEXELS,
  type Tile,
} from "./projection.ts";
import { triangleAt } from "./surface.ts";

/** Faces that lie behind each other in one tile, as two storeys do, get a layer each. Any more share the last. */
const MOST_LAYERS = 12;
/** In texels. The margins of two triangles that meet at an edge can be this far apart in depth. */
const SAME_SURFACE = 4.5;
export const NO_TRIANGLE = -1;

/** What lies under each texel of one layer of a tile. */
export class Layer {
  readonly triangles = new Int32Array(TILE_TEXELS).fill(NO_TRIANGLE);
  readonly depths = new Float32Array(TILE_TEXELS);
  /** How far outside its triangle the texel is, in texels. Zero within. */
  readonly gaps = new Float32Array(TILE_TEXELS);
}

/** The texels of one triangle. There is one, which is used again and again. */
const covered = {
  count: 0,
  texels: new Int32Array(TILE_TEXELS),
  depths: new Float32Array(TILE_TEXELS),
  gaps: new Float32Array(TILE_TEXELS),
};
const [triangle, plane, start] = [new Triangle(), new Plane(), new Vector3()];

/** One side of a triangle, as the factors of x and y and the constant that give a point's distance beyond it. */
function lineOf(from: Vector3, to: Vector3, winding: number): Vector3 {
  const scale = winding / Math.hypot(to.x - from.x, to.y - from.y);
  const [alongX, alongY] = [(to.y - from.y) * scale, (from.x - to.x) * scale];
  return new Vector3(alongX, alongY, -(alongX * from.x + alongY * from.y));
}

function beyond(line: Vector3, x: number, y: number): number {
  return line.x * x + line.y * y + line.z;
}

function spanOf(...values: number[]): [first: number, last: number] {
  return [
    Math.max(Math.ceil(Math.min(...values) - MARGIN), 0),
    Math.min(Math.floor(Math.max(...values) + MARGIN), TILE_STEP),
  ];
}

function cover({ points }: Projection, index: number, { across, down }: Tile): void {
  const { a, b, c } = triangleAt(points, index, triangle);
  start.set(across * TILE_STEP, down * TILE_STEP, 0);
  for (const point of [a, b, c]) point.sub(start);
  const { normal, constant } = triangle.getPlane(plane);
  covered.count = 0;
  if (!(Math.abs(normal.z) > 0.1)) return;
  const winding = Math.sign(normal.z);
  const [first, second, third] = [lineOf(a, b, winding), lineOf(b, c, winding), lineOf(c, a, winding)];
  const [[left, right], [top, bottom]] = [spanOf(a.x, b.x, c.x), spanOf(a.y, b.y, c.y)];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const gap = Math.max(beyond(first, x, y), beyond(second, x, y), beyond(third, x, y), 0);
      if (gap > MARGIN) continue;
      covered.texels[covered.count] = y * TILE_SIDE + x;
      covered.depths[covered.count] = -(constant + normal.x * x + normal.y * y) / normal.z;
      covered.gaps[covered.count++] = gap;
    }
  }
}

function hasRoom({ triangles, depths }: Layer): boolean {
  for (let at = 0; at < covered.count; at++) {
    const texel = covered.texels[at] as number;
    const apart = Math.abs((depths[texel] as number) - (covered.depths[at] as number));
    if (triangles[texel] !== NO_TRIANGLE && apart > SAME_SURFACE) return false;
  }
  return true;
}

/** A texel belongs to the triangle that it is nearest to, and of two that it is within, to the outer. */
function claim({ triangles, depths, gaps }: Layer, index: number, outwards: number): void {
  for (let at = 0; at < covered.count; at++) {
    const texel = covered.texels[at] as number;
    const gap = covered.gaps[at] as number;
    const depth = covered.depths[at] as number;
    const lead = (gaps[texel] as number) - gap || (depth - (depths[texel] as number)) * outwards;
    if (triangles[texel] !== NO_TRIANGLE && lead <= 0) continue;
    triangles[texel] = index;
    depths[texel] = depth;
    gaps[texel] = gap;
  }
}

/** The surface as it is now, within one tile. */
export interface TileLayers {
  readonly layers: readonly Layer[];
  readonly layerByTriangle: ReadonlyMap<number, number>;
}

function rasterise(projection: Projection, tile: Tile): TileLayers {
  const [layers, layerByTriangle] = [[] as Layer[], new Map<number, number>()];
  for (const index of projection.trianglesOn(tile)) {
    cover(projection, index, tile);
    if (covered.count === 0) continue;
    const free = layers.findIndex(hasRoom);
    const chosen = free >= 0 ? free : Math.min(layers.length, MOST_LAYERS - 1);
    layers[chosen] ??= new Layer();
    claim(layers[chosen], index, tile.side % 2 === 0 ? 1 : -1);
    layerByTriangle.set(index, chosen);
  }
  return { layers, layerByTriangle };
}

/** Weakly, as they are large: a stroke holds those that it works on, and the view finds them here meanwhile. */
const known = new WeakMap<Projection, Map<string, WeakRef<TileLayers>>>();

export function layersOf(projection: Projection, tile: Tile): TileLayers {
  const byTile = known.get(projection) ?? new Map<string, WeakRef<TileLayers>>();
  const found = byTile.get(keyOf(tile))?.deref() ?? rasterise(projection, tile);
  known.set(projection, byTile.set(keyOf(tile), new WeakRef(found)));
  return found;
}
