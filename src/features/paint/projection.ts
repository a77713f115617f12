// Texture paint can't use a mesh's own coordinates, which tile, overlap and change with each edit. It lies on the six
// sides of a box instead. Each triangle is projected on the side that it faces most, so the two faces of a wall never
// share a texel, and a face that moves along its normal keeps its texels. Each side is cut into square tiles.
import { Box2, Triangle, Vector2, Vector3 } from "three";
import type { BlockPlace } from "../../document/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import type { PaintValues } from "./component.ts";
import { type Surface, surfaceOf, triangleAt } from "./surface.ts";

/** The texels along a tile. Neighbours both hold their common edge, so filtering needs only one tile. */
export const TILE_SIDE = 128;
export const TILE_STEP = TILE_SIDE - 1;
export const TILE_TEXELS = TILE_SIDE * TILE_SIDE;
/** In texels. Filtering reads this far outside a triangle. */
export const MARGIN = 1.5;

const SIDES = 6;
const NO_SIDE = -1;
/** The origin is in the middle of a tile, so that a small prop needs one for each side and not four. */
const MIDDLE = TILE_STEP / 2;

export type Frame = Pick<PaintValues, "density" | "shift">;

/** `side` is twice the axis that it faces along, and one more if it faces backwards. */
export interface Tile {
  readonly side: number;
  readonly across: number;
  readonly down: number;
}

export function placeOf({ side, across, down }: Tile): BlockPlace {
  return { column: across, row: down * SIDES + side };
}

export function tileAt({ column, row }: BlockPlace): Tile {
  const down = Math.floor(row / SIDES);
  return { side: row - down * SIDES, across: column, down };
}

export function keyOf({ side, across, down }: Tile): string {
  return `${side} ${across} ${down}`;
}

/** The tiles of one side that a rectangle of texels meets, by rows. */
export function* tilesIn(side: number, { min, max }: Box2): Iterable<Tile> {
  for (let down = Math.floor(min.y / TILE_STEP); down * TILE_STEP <= max.y; down++)
    for (let across = Math.floor(min.x / TILE_STEP); across * TILE_STEP <= max.x; across++)
      yield { side, across: across + 0, down: down + 0 };
}

export function areaOf({ across, down }: Tile): Box2 {
  const min = new Vector2(across, down).multiplyScalar(TILE_STEP);
  return new Box2(min, min.clone().addScalar(TILE_STEP));
}

/** The uneven weights keep a face at exactly 45 degrees on one side. */
function sideFacing({ x, y, z }: Vector3): number {
  const [alongX, alongY, alongZ] = [Math.abs(x), Math.abs(y) * 1.02, Math.abs(z) * 1.01];
  if (!(alongX + alongY + alongZ > 0)) return NO_SIDE;
  if (alongY >= alongX && alongY >= alongZ) return y > 0 ? 2 : 3;
  return alongX > alongZ ? (x > 0 ? 0 : 1) : z > 0 ? 4 : 5;
}

/** A surface as the six sides see it. A projected point is across, down and depth, in texels. */
export class Projection {
  readonly points: Float32Array;
  private readonly sides: Int8Array;
  private readonly density: Vector3;
  private readonly shift: Vector3;

  constructor(
    readonly surface: Surface,
    readonly frame: Frame,
  ) {
    this.density = new Vector3(...frame.density);
    this.shift = new Vector3(...frame.shift);
    this.points = new Float32Array(surface.positions.length);
    this.sides = new Int8Array(surface.count);
    const [triangle, normal, facing] = [new Triangle(), new Vector3(), new Vector3()];
    for (let index = 0; index < surface.count; index++) {
      triangleAt(surface.positions, index, triangle).getNormal(normal);
      if (normal.dot(surface.facingOf(index, facing)) < 0) normal.negate();
      const side = sideFacing(normal.divide(this.density));
      this.sides[index] = side;
      if (side === NO_SIDE) continue;
      [triangle.a, triangle.b, triangle.c].forEach((corner, at) => {
        this.project(side, corner).toArray(this.points, index * 9 + at * 3);
      });
    }
  }

  /** Negative for a triangle with no area. */
  sideOf(triangle: number): number {
    return this.sides[triangle] as number;
  }

  /** In place, from the node's space. */
  project(side: number, point: Vector3): Vector3 {
    const { x, y, z } = point.add(this.shift).multiply(this.density).addScalar(MIDDLE);
    return side < 2 ? point.set(z, y, x) : side < 4 ? point.set(x, z, y) : point;
  }

  /** In place, to the node's space. */
  unproject(side: number, point: Vector3): Vector3 {
    const { x, y, z } = point;
    if (side < 2) point.set(z, y, x);
    else if (side < 4) point.set(x, z, y);
    return point.subScalar(MIDDLE).divide(this.density).sub(this.shift);
  }

  /** With its margin. */
  boundsOf(triangle: number, target: Box2): Box2 {
    target.makeEmpty();
    for (let at = triangle * 9; at < triangle * 9 + 9; at += 3)
      target.expandByPoint(corner.fromArray(this.points, at));
    return target.expandByScalar(MARGIN);
  }

  /** Those that may reach into the tile. */
  trianglesOn(tile: Tile): number[] {
    const [area, bounds, found] = [areaOf(tile), new Box2(), [] as number[]];
    for (let index = 0; index < this.sides.length; index++)
      if (this.sides[index] === tile.side && this.boundsOf(index, bounds).intersectsBox(area))
        found.push(index);
    return found;
  }
}

const corner = new Vector2();
const projections = new WeakMap<Surface, Projection>();

/** The same object for as long as the node has the same shape and frame. */
export function projectionOf(node: SceneNode, { density, shift }: Frame): Projection {
  const surface = surfaceOf(node);
  const known = projections.get(surface);
  if (known && `${known.frame.density} ${known.frame.shift}` === `${density} ${shift}`) return known;
  const projection = new Projection(surface, { density, shift });
  projections.set(surface, projection);
  return projection;
}
