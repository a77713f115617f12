import type { Vector3 } from "three";
import type { BlockGrid } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll } from "../../plugin/index.ts";
import type { NavPath } from "../../simulation/index.ts";
import { openNavmesh } from "./open-navmesh.ts";
import type { Pathfinder } from "./pathfinder.ts";
import { Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";

export interface Probed {
  readonly from: Vector3;
  readonly to: Vector3;
  readonly path: NavPath | undefined;
  /** False if the path is blocked, or if the goal is off the mesh and the path only comes near it. */
  readonly isReached: boolean;
  /** The path's length, or why there is none. */
  readonly summary: string;
}

/** In metres. The mesh lies a little above uneven ground, and a point that is nearer to it than this is on it. */
const ON_THE_MESH = 0.5;

/** Nothing if it is near enough. */
function gapBetween(clicked: Vector3, onMesh: Vector3 | undefined): string | undefined {
  const gap = onMesh?.distanceTo(clicked) ?? 0;
  return gap > ON_THE_MESH ? `${gap.toFixed(1)} m` : undefined;
}

function summaryOf(path: NavPath, gap: string | undefined): string {
  const links =
    path.links.length === 0 ? "" : `, ${path.links.length} ${path.links.length === 1 ? "link" : "links"}`;
  const way = `${path.length.toFixed(1)} m${links}`;
  if (!path.complete) return `Blocked after ${way}`;
  return gap ? `${way}, ends ${gap} from the goal` : way;
}

/** The path between two points that a person chose. It is searched for again when the navmesh changes. */
class PathProbe {
  readonly shown = new Cell<Probed | undefined>(undefined);
  private tiles: BlockGrid | undefined;
  private pathfinder: Pathfinder | undefined;
  private isOpening = false;

  constructor(private readonly editor: Editor) {}

  /** Follows the scene until that is taken back. */
  start(): Dispose {
    const { editor } = this;
    return disposeAll(
      editor.sceneChanged.subscribe(() => this.shown.value && this.followTiles()),
      editor.tabs.active.subscribe(() => this.clear()),
      () => this.clear(),
    );
  }

  aim(from: Vector3, to: Vector3): void {
    this.followTiles();
    const path = this.pathfinder?.findPath(from, to);
    const gap = gapBetween(to, path?.points.at(-1));
    const summary = path ? summaryOf(path, gap) : this.whyNone(from);
    this.shown.set({ from, to, path, isReached: path?.complete === true && !gap, summary });
    this.editor.viewport.requestFrame();
  }

  clear(): void {
    this.close();
    this.shown.set(undefined);
    this.editor.viewport.requestFrame();
  }

  private close(): void {
    this.pathfinder?.dispose();
    this.tiles = this.pathfinder = undefined;
  }

  private whyNone(from: Vector3): string {
    if (!this.pathfinder) return this.isOpening ? "Searching…" : "Bake the navmesh first";
    return `The ${this.pathfinder.nearest(from) ? "goal" : "start"} is off the navmesh`;
  }

  private followTiles(): void {
    const { project, tab, log } = this.editor;
    const { tiles } = valuesOn(navmeshNodeOf(tab.scene), Navmesh);
    if (tiles === this.tiles) return;
    this.close();
    this.tiles = tiles;
    this.isOpening = true;
    const open = async (): Promise<void> => {
      const { pathfinder } = await openNavmesh(tab.scene, project);
      if (tiles !== this.tiles || this.pathfinder) return pathfinder?.dispose();
      this.pathfinder = pathfinder;
      this.isOpening = false;
      if (this.shown.value) this.aim(this.shown.value.from, this.shown.value.to);
    };
    project.work.run("Opening the navmesh", open).catch((error: unknown) => log.failure(error));
  }
}

export const pathProbe = defineService((editor) => new PathProbe(editor));
