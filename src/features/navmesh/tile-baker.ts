// Recast's steps for one tile. The library's own generators can't mark volumes, and want all triangles at once.
import type {
  RecastBuildContext,
  RecastCompactHeightfield,
  RecastHeightfield,
  RecastPolyMesh,
  RecastPolyMeshDetail,
} from "@recast-navigation/core";
import { type Box3, MathUtils, Vector3 } from "three";
import { type Dispose, UserError } from "../../plugin/index.ts";
import type { Block } from "../../scene/index.ts";
import type { BakeJob, Link, Volume } from "./bake-job.ts";
import { footprintOf } from "./footprint.ts";
import type { Recast } from "./recast.ts";
import type { BakeSettings } from "./schema.ts";
import { MOST_CORNERS, TILE_SIZE } from "./tile.ts";
import { boxAround, type TileInput, trianglesOfTile } from "./tile-input.ts";

/** In metres. Recast counts a tile's heights in 13 bits. */
const CELL_HEIGHT = 0.05;
const TALLEST_TILE = 8180 * CELL_HEIGHT;
/** In metres. Recast rounds heights up, so its levels lie this far above round heights, where most floors are. */
const LEVEL_OFFSET = 0.002;
/** In metres. A volume that stands on the ground must take in the mesh, which may lie a little lower. */
const VOLUME_SLACK = 0.25;
/** In square metres. Smaller islands, such as the tops of crates, are left out. */
const SMALLEST_ISLAND = 1;
/** In cells: how far an outline may stray from them, and the area below which regions are merged. */
const OUTLINE_ERROR = 1.1;
const MERGED_AREA = 400;
/** In metres: the longest side along a wall, between samples of the ground, and how far the mesh may lie from those. */
const LONGEST_SIDE = 12;
const DETAIL_SPACING = 1;
const DETAIL_ERROR = 0.1;
/** In metres. */
const SQUARE = 8;
const IN_BOUNDS = 1;
const DARK_SQUARE = 2;
const WALKABLE_FLAG = 1;

/** The settings in cells. */
export interface Grid {
  readonly cellSize: number;
  readonly radius: number;
  readonly height: number;
  readonly step: number;
  /** What Recast may climb from cell to cell, which a slope needs even where no step is allowed. */
  readonly climb: number;
  readonly border: number;
}

export function gridOf({
  cellSize: wanted,
  agentRadius,
  agentHeight,
  stepHeight,
  maxSlope,
}: BakeSettings): Grid {
  const cellSize = TILE_SIZE / Math.round(TILE_SIZE / wanted);
  const radius = Math.ceil(agentRadius / cellSize - 1e-6);
  const step = Math.floor(stepHeight / CELL_HEIGHT + 1e-6);
  const slopeRise = Math.ceil((cellSize * Math.tan(MathUtils.degToRad(maxSlope))) / CELL_HEIGHT - 1e-6);
  const height = Math.ceil(agentHeight / CELL_HEIGHT - 1e-6);
  return { cellSize, radius, height, step, climb: Math.max(step, slopeRise), border: radius + 3 };
}

class TileBaker {
  private readonly grid: Grid;
  private readonly context: RecastBuildContext;
  private readonly cleanUps: Dispose[] = [];

  constructor(
    private readonly recast: Recast,
    private readonly job: BakeJob,
    private readonly input: TileInput,
  ) {
    this.grid = gridOf(job.settings);
    this.context = this.owned(new recast.RecastBuildContext(false));
  }

  bake(links: readonly Link[]): Block | undefined {
    const { recast, context, grid } = this;
    const ground = this.walkableGround(this.rasterised());
    this.chequer(ground);
    const smallest = Math.round(SMALLEST_ISLAND / grid.cellSize ** 2);
    this.require(recast.buildDistanceField(context, ground));
    this.require(recast.buildRegions(context, ground, grid.border, smallest, MERGED_AREA));
    const outlines = this.held(recast.allocContourSet(), recast.freeContourSet);
    this.require(
      recast.buildContours(
        context,
        ground,
        OUTLINE_ERROR,
        Math.round(LONGEST_SIDE / grid.cellSize),
        outlines,
      ),
    );
    const polygons = this.held(recast.allocPolyMesh(), recast.freePolyMesh);
    this.require(recast.buildPolyMesh(context, outlines, MOST_CORNERS, polygons));
    if (polygons.npolys() === 0) return undefined;
    const detail = this.held(recast.allocPolyMeshDetail(), recast.freePolyMeshDetail);
    const spacing = Math.max(DETAIL_SPACING, grid.cellSize * 2);
    this.require(recast.buildPolyMeshDetail(context, polygons, ground, spacing, DETAIL_ERROR, detail));
    return this.packed(polygons, detail, links);
  }

  dispose(): void {
    for (const cleanUp of this.cleanUps.reverse()) cleanUp();
  }

  private held<T>(value: T, free: (value: T) => void): T {
    this.cleanUps.push(() => free(value));
    return value;
  }

  private owned<T extends { destroy(): void }>(value: T): T {
    return this.held(value, () => value.destroy());
  }

  private get where(): string {
    return `x ${(this.input.column + 0.5) * TILE_SIZE}, z ${(this.input.row + 0.5) * TILE_SIZE}`;
  }

  private require(hasSucceeded: boolean): void {
    if (!hasSucceeded)
      throw new UserError(`Recast could not bake the tile around ${this.where}. Try a larger cell size.`);
  }

  /** It follows the triangles, and not the colliders' boxes, so that a far hill changes no other tile's bytes. */
  private extentOf(lists: readonly Float32Array[]): Box3 {
    const box = this.input.area.clone();
    let [lowest, highest] = [Infinity, -Infinity];
    for (const list of lists) {
      for (let at = 1; at < list.length; at += 3) {
        lowest = Math.min(lowest, list[at] as number);
        highest = Math.max(highest, list[at] as number);
      }
    }
    box.min.y =
      (Math.floor(MathUtils.clamp(lowest, box.min.y, box.max.y) / CELL_HEIGHT) - 2) * CELL_HEIGHT +
      LEVEL_OFFSET;
    box.max.y = MathUtils.clamp(highest, box.min.y, box.max.y) + 2 * CELL_HEIGHT;
    if (box.max.y - box.min.y <= TALLEST_TILE) return box;
    throw new UserError(
      `The colliders around ${this.where} span more than ${Math.floor(TALLEST_TILE)} m of height. Limit the navmesh with bounds.`,
    );
  }

  private rasterised(): RecastHeightfield {
    const { recast, context, grid } = this;
    const lists = [...trianglesOfTile(this.input, this.job)].filter((list) => list.length > 0);
    const { min, max } = this.extentOf(lists);
    const cells = Math.round(TILE_SIZE / grid.cellSize) + 2 * grid.border;
    const field = this.held(recast.allocHeightfield(), recast.freeHeightfield);
    this.require(
      recast.createHeightfield(
        context,
        field,
        cells,
        cells,
        min.toArray(),
        max.toArray(),
        grid.cellSize,
        CELL_HEIGHT,
      ),
    );
    const points = this.owned(new recast.FloatArray());
    const corners = this.owned(new recast.IntArray());
    const areas = this.owned(new recast.UnsignedCharArray());
    const longest = lists.reduce((most, list) => Math.max(most, list.length), 0);
    corners.copy(Int32Array.from({ length: longest / 3 }, (_, index) => index));
    // A face at exactly the limit is walkable.
    const slope = this.job.settings.maxSlope + 0.05;
    for (const list of lists) {
      const count = list.length / 9;
      points.copy(list);
      areas.copy(new Uint8Array(count));
      recast.markWalkableTriangles(context, slope, points, count * 3, corners, count, areas);
      this.require(
        recast.rasterizeTriangles(context, points, count * 3, corners, areas, count, field, grid.step),
      );
    }
    return field;
  }

  private walkableGround(field: RecastHeightfield): RecastCompactHeightfield {
    const { recast, context, grid, job } = this;
    recast.filterLowHangingWalkableObstacles(context, grid.step, field);
    recast.filterWalkableLowHeightSpans(context, grid.height, field);
    const ground = this.held(recast.allocCompactHeightfield(), recast.freeCompactHeightfield);
    this.require(recast.buildCompactHeightfield(context, grid.height, grid.climb, field, ground));
    // Agents keep their distance from what is excluded, but walk right up to the bounds.
    this.mark(ground, job.exclusions, recast.Recast.RC_NULL_AREA);
    this.require(recast.erodeWalkableArea(context, grid.radius, ground));
    if (job.bounds.length === 0) return ground;
    this.mark(ground, job.bounds, IN_BOUNDS);
    for (let span = ground.spanCount() - 1; span >= 0; span--)
      if (ground.areas(span) !== IN_BOUNDS) ground.raw.set_areas(span, recast.Recast.RC_NULL_AREA);
    return ground;
  }

  /**
   * Detour measures a way by the middles of the sides that it crosses, so long polygons send it the wrong way round
   * things. No polygon spans two areas, so giving every other square an area of its own keeps them small.
   */
  private chequer(ground: RecastCompactHeightfield): void {
    const { column, row } = this.input;
    const [across, inset] = [TILE_SIZE / SQUARE, this.grid.cellSize / 2];
    for (let square = 0; square < across ** 2; square++) {
      const [x, z] = [square % across, Math.floor(square / across)];
      if ((x + z) % 2 === 0) continue;
      const least = new Vector3(
        column * TILE_SIZE + x * SQUARE + inset,
        ground.bmin().y,
        row * TILE_SIZE + z * SQUARE + inset,
      );
      const most = least
        .clone()
        .addScalar(SQUARE - 2 * inset)
        .setY(least.y + TALLEST_TILE);
      this.recast.markBoxArea(this.context, least.toArray(), most.toArray(), DARK_SQUARE, ground);
    }
  }

  private mark(ground: RecastCompactHeightfield, volumes: readonly Volume[], area: number): void {
    const points = this.owned(new this.recast.FloatArray());
    for (const volume of volumes) {
      const box = boxAround(volume).expandByVector(new Vector3(0, VOLUME_SLACK, 0));
      if (!box.intersectsBox(this.input.area)) continue;
      const outline = footprintOf(volume);
      points.copy(outline.flat());
      if (outline.length > 2)
        this.recast.markConvexPolyArea(
          this.context,
          points,
          outline.length,
          box.min.y,
          box.max.y - VOLUME_SLACK,
          area,
          ground,
        );
    }
  }

  private packed(polygons: RecastPolyMesh, detail: RecastPolyMeshDetail, links: readonly Link[]): Block {
    const { recast, grid, input } = this;
    for (let index = 0; index < polygons.npolys(); index++) {
      polygons.setAreas(index, 0);
      polygons.setFlags(index, WALKABLE_FLAG);
    }
    const params = this.owned(new recast.NavMeshCreateParams());
    params.setPolyMeshCreateParams(polygons);
    params.setPolyMeshDetailCreateParams(detail);
    params.setWalkableHeight(grid.height * CELL_HEIGHT);
    params.setWalkableRadius(grid.radius * grid.cellSize);
    params.setWalkableClimb(Math.max(grid.climb * CELL_HEIGHT, VOLUME_SLACK));
    params.setCellSize(grid.cellSize);
    params.setCellHeight(CELL_HEIGHT);
    params.setBuildBvTree(true);
    params.setTileX(input.column);
    params.setTileY(input.row);
    params.setOffMeshConnections(
      links.map(({ start, end, twoWay }) => ({
        startPosition: new Vector3(...start),
        endPosition: new Vector3(...end),
        radius: grid.cellSize,
        bidirectional: twoWay,
        userId: 0,
      })),
    );
    const { success, navMeshData } = recast.createNavMeshData(params);
    this.require(success);
    return this.owned(navMeshData).toTypedArray() as Block;
  }
}

/** Undefined if nothing in the tile is walkable. `links` are those that start or end in it. */
export function bakeTile(
  recast: Recast,
  job: BakeJob,
  input: TileInput,
  links: readonly Link[],
): Block | undefined {
  const baker = new TileBaker(recast, job, input);
  try {
    return baker.bake(links);
  } finally {
    baker.dispose();
  }
}
