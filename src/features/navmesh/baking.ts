// One editor's bakes: what they are given, how far they are, and the edit that stores the result.
import { blocksOf } from "../../document/index.ts";
import {
  defineService,
  type Editor,
  type SceneEdit,
  type SceneTab,
  sceneEditOver,
} from "../../editor/index.ts";
import { Cell, UserError } from "../../plugin/index.ts";
import { BackgroundWorker, type TaskControls, type WorkerPort } from "../../project/index.ts";
import type { Scene } from "../../scene/index.ts";
import { bake } from "./bake.ts";
import type { BakeJob, BakeResult } from "./bake-job.ts";
import { gather } from "./gather.ts";
import { Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";
import { readTile } from "./tile.ts";

declare const Worker: new (url: URL, options: { type: "module" }) => WorkerPort;

const worker = new BackgroundWorker<BakeJob, BakeResult>(
  () => new Worker(new URL("./bake-worker.ts", import.meta.url), { type: "module" }),
  "bake",
);

export const NAVMESH_PATH = `components.${Navmesh.name}`;

export interface BakeReport {
  /** The id of the navmesh's node. */
  readonly id: string;
  readonly tiles: number;
  readonly polygons: number;
  readonly warnings: readonly string[];
}

/** The id of the scene's navmesh, which is added if there is none. */
export function navmeshIn(edit: SceneEdit, scene: Scene): string {
  return navmeshNodeOf(scene)?.id ?? edit.add({ name: "Navmesh", components: { [Navmesh.name]: {} } });
}

function whyEmpty({ solids, bounds }: BakeJob): string {
  if (solids.length === 0) return "There is nothing to walk on: the scene has no static colliders.";
  const where = bounds.length > 0 ? " within the bounds" : "";
  return `Nothing${where} is walkable for an agent of this size, step and slope.`;
}

function store(tab: SceneTab, { tiles, looseLinks }: BakeResult, bakedFrom: string): BakeReport {
  const { scene } = tab;
  const edit = sceneEditOver(tab, tab.document.begin("Bake navmesh"));
  const id = navmeshIn(edit, scene);
  const old = blocksOf(valuesOn(scene.node(id), Navmesh).tiles);
  const places = new Set(tiles.map(({ column, row }) => `${column} ${row}`));
  const emptied = old.filter(({ column, row }) => !places.has(`${column} ${row}`));
  // A value that does not fit reads as no tiles, and is replaced as any other bake is.
  if (old.length === 0) edit.set(id, `${NAVMESH_PATH}.tiles`, null);
  edit.setBlocks(id, `${NAVMESH_PATH}.tiles`, [
    ...emptied.map((place) => ({ ...place, bytes: undefined })),
    ...tiles,
  ]);
  edit.set(id, `${NAVMESH_PATH}.bakedFrom`, bakedFrom);
  edit.commit();
  return {
    id,
    tiles: tiles.length,
    polygons: tiles.reduce((sum, { bytes }) => sum + (readTile(bytes)?.polygons.length ?? 0), 0),
    warnings: looseLinks.map(
      ({ node, reason }) => `The link "${scene.node(node)?.label ?? node}" was left out, as ${reason}.`,
    ),
  };
}

class Baking {
  /** From 0 to 1, while a bake is under way. */
  readonly progress = new Cell<number | undefined>(undefined);
  /** What the last bake that was stored had to say. */
  readonly lastReport = new Cell<(BakeReport & { readonly scene: Scene }) | undefined>(undefined);
  private abort = new AbortController();

  constructor(private readonly editor: Editor) {
    this.progress.subscribe(() => editor.commandStateChanged.emit());
  }

  /** Undefined if it was cancelled. The scene may be edited meanwhile, and the navmesh is then stale at once. */
  async run(tab: SceneTab): Promise<BakeReport | undefined> {
    if (tab.scene.is2d) throw new UserError("A 2D scene has no navmesh.");
    if (this.progress.value !== undefined) throw new UserError("A navmesh is being baked already.");
    this.abort = new AbortController();
    const { signal } = this.abort;
    this.progress.set(0);
    try {
      const { work } = this.editor.project;
      const [result, from] = await work.run("Baking the navmesh", (task) => this.bake(tab, task), {
        cancellable: true,
      });
      await this.rest(tab);
      if (signal.aborted || !this.editor.tabs.all.value.includes(tab)) return undefined;
      const report = store(tab, result, from);
      this.lastReport.set({ ...report, scene: tab.scene });
      return report;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.progress.set(undefined);
    }
  }

  cancel(): void {
    this.abort.abort();
  }

  private async bake({ scene }: SceneTab, task: TaskControls): Promise<[BakeResult, string]> {
    task.signal.addEventListener("abort", () => this.cancel());
    await this.editor.project.work.loaded();
    const [job, from] = await gather(scene, this.abort.signal);
    const report = (progress: number): void => {
      task.report(progress);
      this.progress.set(progress);
    };
    const controls = { signal: this.abort.signal, report };
    const result = await (worker.isAvailable ? worker.run(job, controls) : bake(job, controls));
    if (result.tiles.length === 0) throw new UserError(whyEmpty(job));
    return [result, from];
  }

  /** Storing the tiles would end a drag, and a run would drop them. */
  private async rest({ document }: SceneTab): Promise<void> {
    while ((document.openTransaction ?? document.held) && !this.abort.signal.aborted)
      await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export const baking = defineService((editor) => new Baking(editor));
