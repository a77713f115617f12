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
  /** The path's length, or why there is none. */
  readonly summary: string;
}

function summaryOf(path: NavPath): string {
  const links =
    path.links.length === 0 ? "" : `, ${path.links.length} ${path.links.length === 1 ? "link" : "links"}`;
  return `${path.complete ? "" : "Blocked after "}${path.length.toFixed(1)} m${links}`;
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
    this.shown.set({ from, to, path, summary: path ? summaryOf(path) : this.whyNone(from) });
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
