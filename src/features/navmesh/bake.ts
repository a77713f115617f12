import { Vector3 } from "three";
import type { BlockPlace, Vec3 } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { BakedTile, BakeJob, BakeResult, Link } from "./bake-job.ts";
import { Pathfinder } from "./pathfinder.ts";
import { loadRecast, type Recast } from "./recast.ts";
import { readTile, TILE_SIZE, type Tile } from "./tile.ts";
import { bakeTile, gridOf } from "./tile-baker.ts";
import { type TileInput, tileInputsOf } from "./tile-input.ts";

export interface BakeControls {
  readonly signal?: AbortSignal;
  report(progress: number): void;
}

/** In metres: how far from the mesh a link's end may be, besides the agent's radius. */
const LINK_REACH = 1;
const REPORT_MILLISECONDS = 50;

function placeOf([x, , z]: Vec3): BlockPlace {
  return { column: Math.floor(x / TILE_SIZE), row: Math.floor(z / TILE_SIZE) };
}

function tilesApart(first: BlockPlace, second: BlockPlace): number {
  return Math.max(Math.abs(first.column - second.column), Math.abs(first.row - second.row));
}

/** The link with both ends on the mesh, or why it can't be. Detour looks for an end only in the tile that holds it. */
function anchored(link: Link, pathfinder: Pathfinder, agentRadius: number): Link | string {
  const across = LINK_REACH + agentRadius;
  const [start, end] = [link.start, link.end].map((point) => {
    const place = pathfinder.nearest(new Vector3(...point), new Vector3(across, LINK_REACH, across));
    if (!place) return undefined;
    const least = pathfinder.tileCornerOf(place).addScalar(0.001);
    const most = least.clone().addScalar(TILE_SIZE - 0.002);
    return place.point.clamp(least.setY(-Infinity), most.setY(Infinity)).toArray();
  });
  if (!start || !end) return `its ${start ? "end" : "start"} is not on the navmesh`;
  if (tilesApart(placeOf(start), placeOf(end)) > 1)
    return `it is too long: up to ${TILE_SIZE} m always works`;
  return { ...link, start, end };
}

/** Opening the tiles also shows whether Detour has room for them. */
function anchorLinks(recast: Recast, job: BakeJob, baked: readonly BakedTile[]): (Link | string)[] {
  const pathfinder = new Pathfinder(recast, baked.map(soundTile));
  const links = job.links.map((link) => anchored(link, pathfinder, job.settings.agentRadius));
  pathfinder.dispose();
  return links;
}

function soundTile({ bytes, column, row }: BakedTile): Tile {
  const tile = readTile(bytes);
  if (tile) return tile;
  throw new UserError(
    `Recast gave an unsound tile around x ${column * TILE_SIZE}, z ${row * TILE_SIZE}. Try another cell size.`,
  );
}

/** The same job gives the same bytes. Links need the mesh to stand on, so their tiles are baked a second time. */
export async function bake(job: BakeJob, { signal, report }: BakeControls): Promise<BakeResult> {
  const grid = gridOf(job.settings);
  const inputs = tileInputsOf(job, grid.border * grid.cellSize);
  const recast = await loadRecast();
  const baked = new Map<TileInput, BakedTile>();
  let reported = -Infinity;
  const bakeOne = async (input: TileInput, links: readonly Link[], progress: number): Promise<void> => {
    if (performance.now() > reported + REPORT_MILLISECONDS) {
      report(progress);
      // Where there is no Worker, this is the only chance for a cancel to come in.
      await new Promise((resolve) => setTimeout(resolve));
      reported = performance.now();
    }
    if (signal?.aborted) throw new UserError("It was cancelled.");
    const bytes = bakeTile(recast, job, input, links);
    if (bytes) baked.set(input, { column: input.column, row: input.row, bytes });
  };
  for (const [index, input] of inputs.entries()) await bakeOne(input, [], index / inputs.length);
  const outcomes = anchorLinks(recast, job, [...baked.values()]);
  const links = outcomes.filter((outcome) => typeof outcome !== "string");
  for (const input of baked.keys()) {
    const own = links.filter(({ start, end }) =>
      [start, end].some((point) => tilesApart(placeOf(point), input) === 0),
    );
    if (own.length > 0) await bakeOne(input, own, 1);
  }
  const looseLinks = job.links.flatMap(({ node }, index) => {
    const reason = outcomes[index];
    return typeof reason === "string" ? { node, reason } : [];
  });
  return { tiles: [...baked.values()], looseLinks };
}
