import type { Project } from "../../project/index.ts";
import { loadBlocks, type Scene } from "../../scene/index.ts";
import { Pathfinder } from "./pathfinder.ts";
import { loadRecast } from "./recast.ts";
import { Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";
import { storedTiles } from "./tile.ts";

export interface OpenNavmesh {
  /** Undefined if there is no tile to search. The caller disposes of it. */
  readonly pathfinder: Pathfinder | undefined;
  /** One for each tile that was left out. */
  readonly faults: readonly string[];
}

export async function openNavmesh(scene: Scene, project: Project): Promise<OpenNavmesh> {
  const grid = valuesOn(navmeshNodeOf(scene), Navmesh).tiles;
  if (!loadBlocks(scene.assets, grid)) await project.work.loaded();
  const { tiles, unreadable, unsound } = storedTiles(scene.assets, grid);
  return {
    pathfinder: tiles.length > 0 ? new Pathfinder(await loadRecast(), tiles) : undefined,
    faults: [...unreadable, ...unsound],
  };
}
