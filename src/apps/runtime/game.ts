import type { Camera, WebGLRenderer } from "three";
import type { SceneSound } from "../../features/audio/draw.ts";
import { earOf, GameLayers, type PlayerInput } from "../../features/play/draw.ts";
import { Signal, UserError } from "../../plugin/index.ts";
import type { WorldEvent } from "../../simulation/index.ts";
import type { GameContent } from "./game-content.ts";
import { GameMaterials } from "./game-materials.ts";
import { RunningScene } from "./running-scene.ts";

export interface GameOptions {
  readonly renderer: WebGLRenderer;
  /** Whether physics, scripts and sound run. */
  readonly simulate: boolean;
  readonly input: PlayerInput | undefined;
  /** False leaves out what would lie over the picture. */
  readonly interfaces?: boolean | undefined;
  /** In bytes, for each scene that is loaded. */
  onProgress?: ((loaded: number, total: number) => void) | undefined;
  /** For what goes wrong while no call is waiting to hear of it. */
  onError(error: unknown): void;
}

/** A cooked game in a page. The player and the runtime library both drive one, and differ only in who draws. */
export class Game {
  /** Fires once a scene has taken the place of the last. */
  readonly entered = new Signal<RunningScene>();
  current: RunningScene | undefined;
  private readonly materials: GameMaterials;
  private readonly sound: SceneSound | undefined;
  private readonly layers: GameLayers | undefined;
  /** True while a scene loads, and after a script has thrown. */
  private isHalted = false;
  private readonly life = new AbortController();
  private entries = 0;
  private failures: unknown[] | undefined;

  constructor(
    readonly content: GameContent,
    private readonly options: GameOptions,
  ) {
    const { project, Sound } = content;
    const { registry, work, templates, assets } = project;
    const report = (error: unknown): void => {
      // Taking the loaders away at the end makes every asset fail.
      if (!this.life.signal.aborted && !this.failures?.push(error)) options.onError(error);
    };
    this.materials = new GameMaterials(registry, options.renderer, (build) => {
      work.run("Loading textures", () => build).catch(report);
    });
    this.sound = options.simulate && Sound ? new Sound(project, options.onError) : undefined;
    if (options.interfaces !== false)
      this.layers = new GameLayers(registry, {
        canvas: options.renderer.domElement,
        signal: (sent) => this.current?.simulation.hear(sent),
      });
    // A browser keeps sound back until the player has done something.
    for (const type of this.sound ? ["pointerup", "keydown"] : [])
      addEventListener(type, () => this.sound?.setPaused(false), { capture: true, signal: this.life.signal });
    registry.failed.subscribe(report);
    for (const { failed } of [templates, assets])
      failed.subscribe((message) => report(new UserError(message)));
  }

  /** The scene that is shown stays until the next one is whole, and goes on if that fails to load. */
  async enter(path: string): Promise<void> {
    const entry = ++this.entries;
    this.isHalted = true;
    let next: RunningScene;
    try {
      next = await this.load(this.content.project.pathOf(path));
    } finally {
      if (entry === this.entries) this.isHalted = false;
    }
    if (entry === this.entries) this.begin(next);
    else next.dispose();
  }

  /** Call this after its files have followed a new registry. */
  async refresh(): Promise<void> {
    this.isHalted = true;
    // What the last version used and this one does not is now missing, and rightly so.
    this.failures = [];
    await this.content.project.refresh();
    await this.content.project.work.settled();
  }

  /** `camera` is where sound is heard from. */
  advance(seconds: number, camera: () => Camera): void {
    const { current, options } = this;
    if (!current || this.isHalted) return;
    const { simulation } = current;
    this.guard(() => {
      const events = current.advance(seconds, options.input?.take());
      const ear = this.sound && earOf(camera());
      for (const event of events) this.obey(event, current, ear);
      if (ear) this.sound?.update(simulation.scene, ear);
      this.layers?.update(simulation.scene);
    });
    const { nextScene } = simulation;
    simulation.nextScene = undefined;
    if (nextScene !== undefined) this.enter(nextScene).catch(options.onError);
  }

  dispose(): void {
    this.life.abort();
    this.entries++;
    this.leave();
    this.sound?.dispose();
    this.layers?.dispose();
    this.materials.dispose();
    for (const { id } of this.content.plugins.toReversed()) this.content.project.registry.deactivate(id);
  }

  private async load(path: string): Promise<RunningScene> {
    const failures: unknown[] = [];
    this.failures = failures;
    let scene: RunningScene | undefined;
    try {
      await this.content.files.preload(path, this.options.onProgress);
      scene = await RunningScene.load(this.content.project, path, this.materials);
      await scene.simulation.startSystems({ cosmeticOnly: !this.options.simulate });
      if (failures.length > 0) throw failures[0];
      return scene;
    } catch (error) {
      scene?.dispose();
      throw error;
    } finally {
      if (this.failures === failures) this.failures = undefined;
    }
  }

  private begin(next: RunningScene): void {
    if (this.current) next.simulation.input.carryOver(this.current.simulation.input);
    this.leave();
    this.current = next;
    this.isHalted = false;
    this.options.input?.forgetLock();
    const watch = {
      announce: (): void => undefined,
      placeOf: (): undefined => undefined,
      pathOf: (component: string) => this.content.scriptPaths.get(component),
    };
    if (this.options.simulate) this.guard(() => next.simulation.startScripts(watch));
    this.entered.emit(next);
  }

  private leave(): void {
    const { current } = this;
    this.current = undefined;
    this.guard(() => current?.simulation.end());
    current?.dispose();
  }

  private obey(
    event: WorldEvent,
    { simulation }: RunningScene,
    ear: ReturnType<typeof earOf> | undefined,
  ): void {
    this.layers?.hear(event);
    if (event.type === "pointer") this.options.input?.setLocked(event.locked);
    else if (event.type === "sound" && ear) this.sound?.obey(simulation.scene, ear, event);
    else if (event.type === "log") console[event.level === "warning" ? "warn" : event.level](event.message);
  }

  /** As in Play, a script that throws stops the world, which would otherwise throw again at every frame. */
  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.isHalted = true;
      this.options.onError(error);
    }
  }
}
