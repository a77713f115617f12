// A tile is stored as Detour lays it out in memory. Detour trusts every count and index in it, so all are checked here
// first. Reading it ourselves also lets the mesh be drawn and exported without the engine.
import { type BlockGrid, type BlockPlace, blocksOf } from "../../document/index.ts";
import { blockPath } from "../../project/index.ts";
import { type AssetReader, type Block, readBlock } from "../../scene/index.ts";

/** In metres. Tiles lie on a grid through the world's origin, so an edit never shifts those that it doesn't touch. */
export const TILE_SIZE = 32;
export const MOST_CORNERS = 6;
/** Set on a polygon's neighbour if that side lies on the tile's edge. */
const ON_TILE_EDGE = 0x8000;

const MAGIC = 0x444e4156;
const VERSION = 7;
const HEADER_BYTES = 100;
const ITEM_BYTES = { vertex: 12, polygon: 32, link: 12, patch: 12, triangle: 4, box: 16, jump: 36 };
const JUMP_TYPE = 1;

export interface Polygon {
  readonly corners: Uint16Array;
  /** For each side: 0 at a wall, and otherwise the neighbour's number from 1, or `ON_TILE_EDGE`. */
  readonly neighbours: Uint16Array;
  /** The points that it has besides its corners, to follow the ground. */
  readonly extraPoints: Float32Array;
  /** Four bytes each: three points, counted through the corners and on into the extra ones, and flags for the sides. */
  readonly triangles: Uint8Array;
}

export interface Tile extends BlockPlace {
  readonly bytes: Block;
  readonly vertices: Float32Array;
  /** Those of the ground. */
  readonly polygons: readonly Polygon[];
  /** With one for each link that starts here. */
  readonly polygonCount: number;
}

/** Where each list starts, in bytes, and how many items it has. */
type Section = { readonly start: number; readonly count: number };
type Layout = Record<keyof typeof ITEM_BYTES | "extraPoint", Section>;

function layoutOf(bytes: Block): Layout | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const header = new Uint32Array(bytes.buffer, bytes.byteOffset, HEADER_BYTES / 4);
  let end = HEADER_BYTES;
  const next = (word: number, itemBytes: number): Section => {
    const section = { start: end, count: header[word] as number };
    end += section.count * itemBytes;
    return section;
  };
  const layout = {
    vertex: next(7, ITEM_BYTES.vertex),
    polygon: next(6, ITEM_BYTES.polygon),
    link: next(8, ITEM_BYTES.link),
    patch: next(9, ITEM_BYTES.patch),
    extraPoint: next(10, ITEM_BYTES.vertex),
    triangle: next(11, ITEM_BYTES.triangle),
    box: next(12, ITEM_BYTES.box),
    jump: next(13, ITEM_BYTES.jump),
  };
  const { polygon, patch, jump, link } = layout;
  const addsUp = polygon.count === patch.count + jump.count && header[14] === patch.count && link.count > 0;
  return header[0] === MAGIC && header[1] === VERSION && end === bytes.length && addsUp ? layout : undefined;
}

class TileReader {
  private readonly view: DataView;

  constructor(
    private readonly bytes: Block,
    private readonly layout: Layout,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  read(): Tile | undefined {
    const { bytes, layout, view } = this;
    const vertices = this.floats(layout.vertex.start, layout.vertex.count * 3);
    const polygons = Array.from({ length: layout.patch.count }, (_, index) => this.polygon(index));
    const measures = this.floats(60, 10);
    const areNumbers = vertices.every(Number.isFinite) && measures.every(Number.isFinite);
    if (!polygons.every((one) => one !== undefined) || !areNumbers) return undefined;
    if (!this.hasSoundBoxes() || !this.hasSoundJumps() || view.getInt32(16, true) !== 0) return undefined;
    const [column, row] = [view.getInt32(8, true), view.getInt32(12, true)];
    return { column, row, bytes, vertices, polygons, polygonCount: layout.polygon.count };
  }

  private floats(start: number, count: number): Float32Array {
    return new Float32Array(this.bytes.buffer, this.bytes.byteOffset + start, count);
  }

  /** Undefined unless the polygon is of this type, and all that it names is there. */
  private outline(index: number, type: number): Pick<Polygon, "corners" | "neighbours"> | undefined {
    const { bytes, layout, view } = this;
    const at = layout.polygon.start + index * ITEM_BYTES.polygon;
    const count = view.getUint8(at + 30);
    const isRightSize = type === JUMP_TYPE ? count === 2 : count >= 3 && count <= MOST_CORNERS;
    if (!isRightSize || view.getUint8(at + 31) >> 6 !== type) return undefined;
    const corners = new Uint16Array(bytes.buffer, bytes.byteOffset + at + 4, count);
    const neighbours = new Uint16Array(bytes.buffer, bytes.byteOffset + at + 16, count);
    const isSound =
      corners.every((corner) => corner < layout.vertex.count) &&
      neighbours.every((other) => other >= ON_TILE_EDGE || other <= layout.patch.count);
    return isSound ? { corners, neighbours } : undefined;
  }

  private polygon(index: number): Polygon | undefined {
    const { bytes, layout, view } = this;
    const outline = this.outline(index, 0);
    const at = layout.patch.start + index * ITEM_BYTES.patch;
    const [firstPoint, firstTriangle] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    const [pointCount, triangleCount] = [view.getUint8(at + 8), view.getUint8(at + 9)];
    if (!outline || triangleCount === 0 || firstPoint + pointCount > layout.extraPoint.count)
      return undefined;
    if (firstTriangle + triangleCount > layout.triangle.count) return undefined;
    const extraPoints = this.floats(layout.extraPoint.start + firstPoint * ITEM_BYTES.vertex, pointCount * 3);
    const start = layout.triangle.start + firstTriangle * ITEM_BYTES.triangle;
    const triangles = bytes.subarray(start, start + triangleCount * ITEM_BYTES.triangle);
    const points = outline.corners.length + pointCount;
    const isSound = triangles.every((point, place) => place % 4 === 3 || point < points);
    return isSound && extraPoints.every(Number.isFinite) ? { ...outline, extraPoints, triangles } : undefined;
  }

  /** Each box of the search tree names a polygon, or how many boxes to skip. */
  private hasSoundBoxes(): boolean {
    const { box, patch } = this.layout;
    for (let index = 0; index < box.count; index++) {
      const named = this.view.getInt32(box.start + index * ITEM_BYTES.box + 12, true);
      if (named >= patch.count || index - named > box.count) return false;
    }
    return true;
  }

  private hasSoundJumps(): boolean {
    const { jump, patch } = this.layout;
    for (let index = 0; index < jump.count; index++) {
      const at = jump.start + index * ITEM_BYTES.jump;
      const isItsOwn = this.view.getUint16(at + 28, true) === patch.count + index;
      if (!isItsOwn || !this.outline(patch.count + index, JUMP_TYPE)) return false;
      if (!this.floats(at, 7).every(Number.isFinite)) return false;
    }
    return true;
  }
}

const known = new WeakMap<Block, Tile | undefined>();

/** Undefined unless the bytes are a sound tile. The same bytes give the same object. */
export function readTile(bytes: Block): Tile | undefined {
  if (!known.has(bytes)) {
    const layout = layoutOf(bytes);
    known.set(bytes, layout && new TileReader(bytes, layout).read());
  }
  return known.get(bytes);
}

export interface StoredTiles {
  readonly tiles: readonly Tile[];
  readonly isLoading: boolean;
  /** Why side files can't be read. */
  readonly unreadable: readonly string[];
  /** Which of those that can be read hold something else. */
  readonly unsound: readonly string[];
}

/** It starts loading those that are not at hand. */
export function storedTiles(assets: AssetReader, grid: BlockGrid): StoredTiles {
  const [tiles, unreadable, unsound]: [Tile[], string[], string[]] = [[], [], []];
  let isLoading = false;
  for (const { column, row, name } of blocksOf(grid)) {
    const state = readBlock(assets, name);
    const tile = state.status === "ready" ? readTile(state.content) : undefined;
    if (state.status === "loading") isLoading = true;
    else if (state.status === "failed") unreadable.push(`${state.message} Baking again mends it too.`);
    else if (tile?.column === column && tile.row === row) tiles.push(tile);
    else
      unsound.push(`${blockPath(name)} is not the navmesh's tile ${column}, ${row}. Bake the navmesh again.`);
  }
  return { tiles, isLoading, unreadable, unsound };
}
