import {
  blockNamesIn,
  createEmptyScene,
  decodeText,
  type LoadedScene,
  randomId,
  readScene,
  type Space,
} from "../document/index.ts";
import { Cell, type Registry, UserError } from "../plugin/index.ts";
import { fileNameOf, followMoves, type Project } from "../project/index.ts";
import type { Log } from "./log.ts";
import { type SceneFile, SceneTab } from "./scene-tab.ts";
import type { ViewSize } from "./view-camera.ts";

interface Surroundings {
  readonly registry: Registry;
  readonly project: Project;
  readonly log: Log;
  viewSize(): ViewSize;
}

export function newSceneId(): string {
  return `scn_${randomId()}`;
}

/** The open scenes. There is always one: closing the last leaves an untitled scene. */
export class Tabs {
  readonly all: Cell<readonly SceneTab[]>;
  readonly active: Cell<SceneTab>;
  /** The untitled scene that is only there because nothing else is open. It gives way if it is untouched. */
  private filler: SceneTab | undefined;

  constructor(private readonly surroundings: Surroundings) {
    this.all = new Cell<readonly SceneTab[]>([]);
    this.filler = this.createUntitled("3d");
    this.all.set([this.filler]);
    this.active = new Cell(this.filler);
    surroundings.project.rewritten.subscribe(({ before, after, path, id }) => {
      const tab = this.find(path);
      if (tab?.version === before) tab.followFile({ version: after }, id);
    });
    surroundings.project.moved.subscribe((moves) => {
      for (const tab of this.all.value) {
        const path = moves.get(tab.path ?? "");
        if (path !== undefined) tab.followFile({ path });
        tab.document.rewrite((record) => followMoves(record, moves));
      }
    });
  }

  find(path: string): SceneTab | undefined {
    return this.all.value.find((tab) => tab.path === path);
  }

  openUntitled(space: Space = "3d"): SceneTab {
    return this.show(this.createUntitled(space));
  }

  /** Switches to the scene's tab, reading the file only if it has none. */
  async open(path: string): Promise<SceneTab> {
    return this.show(await this.openBehind(path));
  }

  /** Gives the scene a tab, and leaves the active one as it is. */
  async openBehind(path: string): Promise<SceneTab> {
    const normal = this.surroundings.project.pathOf(path);
    const tab = this.find(normal) ?? (await this.read(normal));
    // A second request for the same file may have finished while this one was reading.
    const first = this.find(normal) ?? tab;
    if (first !== tab) tab.scene.dispose();
    if (!this.all.value.includes(first)) this.all.set([...this.all.value, first]);
    return first;
  }

  /** Replaces a tab by what its file holds now. If that can't be read, or is then not wanted, the tab stays. */
  async reload(tab: SceneTab, stillWanted = (): boolean => true): Promise<SceneTab> {
    if (tab.path === undefined)
      throw new UserError(`${tab.title} has never been saved, so it has no file to read.`);
    const fresh = await this.read(tab.path);
    if (!stillWanted()) {
      fresh.scene.dispose();
      return tab;
    }
    if (fresh.scene.space === tab.scene.space) fresh.camera.set(tab.camera.pose);
    this.all.set(this.all.value.map((other) => (other === tab ? fresh : other)));
    if (this.active.value === tab) this.show(fresh);
    tab.scene.dispose();
    return fresh;
  }

  /** Closes without asking. */
  close(tab: SceneTab): void {
    const index = this.all.value.indexOf(tab);
    if (index < 0) return;
    tab.document.openTransaction?.cancel();
    const others = this.all.value.toSpliced(index, 1);
    this.all.set(others);
    if (others.length === 0) this.filler = this.openUntitled();
    else if (this.active.value === tab)
      this.active.set(others[Math.min(index, others.length - 1)] as SceneTab);
    tab.scene.dispose();
  }

  private show(tab: SceneTab): SceneTab {
    if (!this.all.value.includes(tab)) this.all.set([...this.all.value, tab]);
    this.active.set(tab);
    const filler = this.filler;
    if (filler && filler !== tab) {
      this.filler = undefined;
      if (!filler.modified && filler.path === undefined) this.close(filler);
    }
    return tab;
  }

  private read(path: string): Promise<SceneTab> {
    const { registry, project, log } = this.surroundings;
    return project.work.run(`Opening ${fileNameOf(path)}`, async () => {
      const file = await project.files.read(path);
      if (!file) throw new UserError(`${path} does not exist.`);
      const text = decodeText(file.bytes, path);
      const loaded = readScene(registry, text, path);
      for (const warning of loaded.warnings) log.warn(warning);
      return this.create(loaded, { path, version: file.version }, blockNamesIn(text));
    });
  }

  private createUntitled(space: Space): SceneTab {
    const taken = new Set(this.all.value.map((tab) => tab.title));
    let untitled = "Untitled";
    for (let number = 2; taken.has(untitled); number++) untitled = `Untitled ${number}`;
    const document = createEmptyScene(this.surroundings.registry, space);
    return this.create({ document, sceneId: newSceneId() }, { untitled });
  }

  private create(
    loaded: Pick<LoadedScene, "document" | "sceneId">,
    source: SceneFile | { untitled: string },
    blocks = new Set<string>(),
  ): SceneTab {
    const { registry, project, viewSize } = this.surroundings;
    return new SceneTab(registry, project, viewSize, loaded, source, blocks);
  }
}
