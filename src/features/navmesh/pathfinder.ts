// Detour finds a chain of polygons, and the shortest line within that chain. `GroundWalker` makes the path of that line.
import type { NavMesh, NavMeshQuery, UnsignedCharArray } from "@recast-navigation/core";
import { Vector3, type Vector3Like } from "three";
import { UserError } from "../../plugin/index.ts";
import type { NavPath } from "../../simulation/index.ts";
import { type Corner, distanceOnMap, GroundWalker, type Place } from "./ground-walker.ts";
import type { Recast } from "./recast.ts";
import { TILE_SIZE, type Tile } from "./tile.ts";

/** In metres. How far a point may be from the mesh, to the side and up or down. */
const REACH = { x: 2, y: 4, z: 2 };
/** The bits of a polygon's reference that tiles and their polygons share. */
const REFERENCE_BITS = 22;
const MOST_SEARCHED = 65_535;
const MOST_PATH_POLYGONS = 8192;

function bitsFor(count: number): number {
  return Math.max(1, Math.ceil(Math.log2(count)));
}

/** Searches tiles that `readTile` has passed. It holds memory of the engine's until it is disposed of. */
export class Pathfinder {
  private readonly mesh: NavMesh;
  private readonly query: NavMeshQuery;
  /** Detour works on the tiles where they lie in its memory. */
  private readonly held: UnsignedCharArray[] = [];

  constructor(
    private readonly recast: Recast,
    tiles: readonly Tile[],
  ) {
    const mostPolygons = tiles.reduce((most, tile) => Math.max(most, tile.polygonCount), 1);
    const [tileBits, polygonBits] = [bitsFor(tiles.length), bitsFor(mostPolygons)];
    if (tileBits + polygonBits > REFERENCE_BITS)
      throw new UserError(
        `The navmesh is too detailed to search: it has ${tiles.length} tiles, with up to ${mostPolygons} polygons in one. Raise its cell size, or limit it with bounds.`,
      );
    const params = recast.NavMeshParams.create({
      orig: new Vector3(),
      tileWidth: TILE_SIZE,
      tileHeight: TILE_SIZE,
      maxTiles: 2 ** tileBits,
      maxPolys: 2 ** polygonBits,
    });
    this.mesh = new recast.NavMesh();
    this.mesh.initTiled(params);
    recast.Raw.destroy(params.raw);
    for (const tile of tiles) this.add(tile);
    this.query = new recast.NavMeshQuery(this.mesh, { maxNodes: MOST_SEARCHED });
  }

  nearest(point: Vector3Like, halfExtents: Vector3Like = REACH): Place | undefined {
    const { nearestRef, nearestPoint } = this.query.findNearestPoly(point, { halfExtents });
    // Detour looks at each polygon whose box is in reach, however far off its nearest point is.
    if (nearestRef === 0 || distanceOnMap(point, nearestPoint) > halfExtents.x) return undefined;
    if (Math.abs(point.y - nearestPoint.y) > halfExtents.y) return undefined;
    return { point: new Vector3().copy(nearestPoint), polygon: nearestRef };
  }

  /** The least corner, on the map, of the tile that a place is in. */
  tileCornerOf({ polygon }: Place): Vector3 {
    const header = this.mesh.getTileAndPolyByRef(polygon).tile.header();
    return new Vector3(header?.x(), 0, header?.y()).multiplyScalar(TILE_SIZE);
  }

  /** Undefined if either end is out of reach of the mesh. */
  findPath(from: Vector3Like, to: Vector3Like): NavPath | undefined {
    const [start, goal] = [this.nearest(from), this.nearest(to)];
    if (!start || !goal) return undefined;
    const { corners, complete } = this.cornersBetween(start, goal);
    const { points, links } = new GroundWalker(this.query).follow(corners);
    const length = points.reduce((sum, point, at) => sum + point.distanceTo(points[at - 1] ?? point), 0);
    return { points, links, length, complete };
  }

  dispose(): void {
    this.query.destroy();
    this.recast.Raw.destroy(this.query.raw);
    this.recast.Raw.destroy(this.query.defaultFilter.raw);
    this.mesh.destroy();
    for (const data of this.held) data.destroy();
  }

  private add({ bytes }: Tile): void {
    const data = new this.recast.UnsignedCharArray();
    data.copy(bytes);
    this.mesh.addTile(data, 0, 0);
    this.held.push(data);
  }

  private cornersBetween(start: Place, goal: Place): { corners: Corner[]; complete: boolean } {
    const { query } = this;
    const { polys } = query.findPath(start.polygon, goal.polygon, start.point, goal.point, {
      maxPathPolys: MOST_PATH_POLYGONS,
    });
    const chain = Array.from(polys.getHeapView());
    polys.destroy();
    const last = chain.at(-1) ?? start.polygon;
    const end = last === goal.polygon ? goal.point : query.closestPointOnPoly(last, goal.point).closestPoint;
    const line = query.findStraightPath(start.point, end, chain, {
      maxStraightPathPoints: chain.length * 2 + 2,
    });
    const lists = [line.straightPath, line.straightPathFlags, line.straightPathRefs] as const;
    const corners = Array.from({ length: line.straightPathCount }, (_, at) => ({
      point: new Vector3().fromArray(lists[0].getHeapView(), at * 3),
      startsLink: (lists[1].get(at) & this.recast.Detour.DT_STRAIGHTPATH_OFFMESH_CONNECTION) !== 0,
      polygon: lists[2].get(at),
    }));
    for (const list of lists) list.destroy();
    return { corners, complete: last === goal.polygon };
  }
}
