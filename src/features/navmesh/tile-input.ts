// Sorts the colliders into the tiles that they reach, and makes a tile's triangles only when it is baked.
import { Box3, Matrix4, Vector3 } from "three";
import type { BlockPlace } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { ObstaclePart } from "../physics/step.ts";
import type { BakeJob, Volume } from "./bake-job.ts";
import { boundsOfPart, slicesOf, trianglesOfPart } from "./part-triangles.ts";
import { TILE_SIZE } from "./tile.ts";

/** A square of nearly 3 km. Detour's references have room for few polygons in each of more. */
const MOST_TILES = 8192;
/** In metres from the origin. Beyond it, the engine's numbers are coarser than a cell's height. */
const FARTHEST = 100_000;

interface Piece {
  readonly part: ObstaclePart;
  readonly matrix: Matrix4;
  readonly bounds: Box3;
}

export interface TileInput extends BlockPlace {
  /** The tile with its border, as high as the bounds are. */
  readonly area: Box3;
  readonly pieces: Piece[];
}

export function boxAround(volume: Volume): Box3 {
  return new Box3().setFromArray(volume.flat());
}

/** Where colliders matter: in the bounds, and as near to them as an agent reaches. */
function regionsOf({ bounds, settings }: BakeJob, border: number): Box3[] {
  if (bounds.length === 0) return [new Box3().expandByPoint(new Vector3()).expandByScalar(FARTHEST)];
  const margin = new Vector3(border, settings.agentHeight + settings.stepHeight + 1, border);
  return bounds.map((volume) => boxAround(volume).expandByVector(margin));
}

function tooLarge(): UserError {
  return new UserError(
    `The colliders cover more than ${MOST_TILES} tiles of ${TILE_SIZE} m, which is too much for one navmesh. Limit it with bounds.`,
  );
}

function placesUnder({ min, max }: Box3): BlockPlace[] {
  const [left, right, near, far] = [min.x, max.x, min.z, max.z].map((at) => Math.floor(at / TILE_SIZE)) as [
    number,
    number,
    number,
    number,
  ];
  const across = right - left + 1;
  if (across * (far - near + 1) > MOST_TILES) throw tooLarge();
  return Array.from({ length: across * (far - near + 1) }, (_, at) => ({
    column: left + (at % across),
    row: near + Math.floor(at / across),
  }));
}

function* piecesOf({ solids }: BakeJob): Iterable<Piece> {
  for (const solid of solids) {
    const matrix = new Matrix4().fromArray(solid.matrix);
    for (const part of solid.parts) yield { part, matrix, bounds: boundsOfPart(part, matrix) };
  }
}

/** In order of row and then of column. `border` is how far beyond its edges a tile looks, in metres. */
export function tileInputsOf(job: BakeJob, border: number): TileInput[] {
  const regions = regionsOf(job, border);
  const tiles = new Map<string, TileInput>();
  const add = (piece: Piece, { column, row }: BlockPlace, { min, max }: Box3): void => {
    const tile = tiles.get(`${column} ${row}`) ?? { column, row, area: new Box3(), pieces: [] };
    if (tiles.set(`${column} ${row}`, tile).size > MOST_TILES) throw tooLarge();
    tile.area.expandByPoint(new Vector3(column * TILE_SIZE - border, min.y, row * TILE_SIZE - border));
    tile.area.expandByPoint(
      new Vector3((column + 1) * TILE_SIZE + border, max.y, (row + 1) * TILE_SIZE + border),
    );
    if (tile.pieces.at(-1) !== piece) tile.pieces.push(piece);
  };
  for (const piece of piecesOf(job)) {
    for (const region of regions.filter((one) => one.intersectsBox(piece.bounds))) {
      const reach = piece.bounds
        .clone()
        .expandByVector(new Vector3(border, 0, border))
        .intersect(region);
      for (const place of placesUnder(reach)) add(piece, place, reach);
    }
  }
  return [...tiles.values()].sort((first, second) => first.row - second.row || first.column - second.column);
}

/** The heights at which a piece is sliced. None if it is hollow, or has no room for an agent anyway. */
function sliceHeights({ part, bounds }: Piece, area: Box3, { settings }: BakeJob): number[] {
  const { x, z } = bounds.getSize(new Vector3());
  const isConvex = part.type === "mesh" ? part.isHull : part.type !== "heights";
  if (!isConvex || Math.min(x, z) <= 2 * (settings.agentRadius + settings.cellSize)) return [];
  const gap = settings.agentHeight * 0.9;
  const first = Math.floor(Math.max(bounds.min.y, area.min.y) / gap) + 1;
  const last = Math.ceil(Math.min(bounds.max.y, area.max.y) / gap) - 1;
  const hasRoom = bounds.max.y - bounds.min.y > gap;
  return Array.from({ length: hasRoom ? last - first + 1 : 0 }, (_, index) => (first + index) * gap);
}

/** One list of triangles at a time, so that a tile of many models never needs them all at once. */
export function* trianglesOfTile({ area, pieces }: TileInput, job: BakeJob): Iterable<Float32Array> {
  for (const piece of pieces) {
    const triangles = trianglesOfPart(piece.part, piece.matrix, area.clone().expandByScalar(1e-3));
    yield triangles;
    const heights = sliceHeights(piece, area, job);
    if (heights.length > 0) yield slicesOf(triangles, heights);
  }
}
