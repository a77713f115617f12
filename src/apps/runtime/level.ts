import {
  type Camera,
  Group,
  type Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
  WebGLRenderer,
} from "three";
import { componentTypes, own, type Schema } from "../../document/index.ts";
import { type ColliderData, colliderDataOf } from "../../features/physics/step.ts";
import { activeCameraOf, cameraFor, PlayerInput, viewThrough } from "../../features/play/draw.ts";
import { type Dispose, Signal, UserError } from "../../plugin/index.ts";
import { type CookedRegistry, REGISTRY_FILE } from "../../project/index.ts";
import { inTreeOrder, type SceneNode, withDescendants } from "../../scene/index.ts";
import { type GameNode, type Simulation, type SpawnOptions, spawnEffect } from "../../simulation/index.ts";
import { BorrowedRenderer } from "./borrowed-renderer.ts";
import { BorrowedSurroundings } from "./borrowed-surroundings.ts";
import type { ComponentFields } from "./components.ts";
import { CookedFiles, fetchRegistry } from "./cooked-files.ts";
import { Game } from "./game.ts";
import { openContent } from "./game-content.ts";
import { loadFeatures } from "./load-features.ts";
import type { RunningScene } from "./running-scene.ts";

/** The URL of a cooked folder, or the default export of `virtual:plinth`. */
export type LevelSource = string | URL | { readonly url: string; onChange?(listener: () => void): Dispose };

export interface LevelOptions {
  /** The game's own. None of its settings is changed. */
  readonly renderer: WebGLRenderer;
  /** A scene's path in the project. The entry scene if left out. */
  readonly scene?: string;
  /** Steps physics and scripts, and plays sound. */
  readonly simulate?: boolean;
  /** The element whose keys and mouse go to scripts and controllers. */
  readonly input?: HTMLElement;
  /** False leaves out the level's sky, ground and fog. */
  readonly sky?: boolean;
  /** False leaves out the level's lights. */
  readonly lights?: boolean;
  /** False leaves out the level's interface documents, which lie over the renderer's canvas. */
  readonly interfaces?: boolean;
  onProgress?(loadedBytes: number, totalBytes: number): void;
  /** For what fails after loading, such as a script. Left out, it is written to the console. */
  onError?(error: unknown): void;
}

function registryUrl(source: LevelSource): URL {
  const url = new URL(
    typeof source === "string" || source instanceof URL ? source : source.url,
    document.baseURI,
  );
  if (!url.pathname.endsWith(`/${REGISTRY_FILE}`))
    url.pathname = url.pathname.replace(/\/?$/, `/${REGISTRY_FILE}`);
  return url;
}

function checkRenderer(renderer: WebGLRenderer | undefined): void {
  if (renderer instanceof WebGLRenderer) return;
  throw new UserError(
    (renderer as { isWebGLRenderer?: boolean } | undefined)?.isWebGLRenderer
      ? 'The page has two copies of three. Have the bundler resolve "three" to one, as the Vite plugin does.'
      : "loadLevel needs the game's WebGLRenderer, as in loadLevel(url, { renderer }).",
  );
}

/** A cooked project inside a game. It shows one of its scenes at a time. */
export class Level {
  /** Add it to the game's scene. It must stay at the origin, as the level is drawn in world space. */
  readonly root: Object3D = Object.assign(new Group(), { name: "Plinth level" });
  private readonly loaded = new Signal();
  private readonly signalled: Simulation["signalled"] = new Signal();
  private readonly surroundings = new BorrowedSurroundings();
  private readonly painter: BorrowedRenderer;
  private readonly input: PlayerInput | undefined;
  private readonly stops: Dispose[] = [];
  private game: Game | undefined;
  private reloading: Promise<unknown> = Promise.resolve();
  private isDisposed = false;

  private constructor(
    private readonly url: URL,
    private readonly options: LevelOptions,
  ) {
    this.painter = new BorrowedRenderer(options.renderer);
    const screen = options.input;
    this.input = screen && new PlayerInput();
    if (!screen || !this.input) return;
    // Only an element that can have the focus gets keys.
    if (screen.tabIndex < 0) screen.tabIndex = 0;
    this.stops.push(this.input.listenTo(screen, () => screen));
  }

  /** @internal */
  static async load(source: LevelSource, options: LevelOptions): Promise<Level> {
    checkRenderer(options?.renderer);
    const level = new Level(registryUrl(source), options);
    try {
      const registry = await fetchRegistry(level.url);
      await level.start(registry, options.scene ?? registry.entry);
    } catch (error) {
      level.dispose();
      throw error;
    }
    const stop =
      typeof source === "object" && "url" in source && source.onChange?.(() => level.reloadInTurn());
    if (stop) level.stops.push(stop);
    return level;
  }

  /** The path of the scene that is shown. */
  get scene(): string {
    return this.running.path;
  }

  /** Call it once a frame, before the game draws, with the seconds since the last call. */
  update(camera: Camera, seconds = 0): void {
    if (!this.game?.current) return;
    this.game.advance(Math.max(seconds, 0) || 0, () => camera);
    const { renderer, sky = true, lights = true } = this.options;
    const world = this.game?.current?.world;
    if (!world) return;
    world.prepare(camera, viewThrough(camera).focus, sky ? "sky" : "none");
    this.surroundings.lend(world.stage, { fog: sky, light: lights });
    if (!world.flat || !lights) return;
    const target = renderer.getRenderTarget();
    world.drawLightMap(renderer, camera, target);
    renderer.setRenderTarget(target);
  }

  /** Draws the game's scene, which holds `root`, with the level's lamps, shadows and effects. Call it after `update`. */
  draw(scene: Object3D, camera: Camera): void {
    const world = this.game?.current?.world;
    if (!world) this.options.renderer.render(scene, camera);
    else this.painter.draw(world, scene, camera, this.options.sky ?? true);
  }

  /** By id, or else the first with this name. */
  find(idOrName: string): GameNode | undefined {
    const { simulation } = this.running;
    const found = simulation.scene.node(idOrName) ?? simulation.named(idOrName);
    return found && simulation.gameNode(found);
  }

  inGroup(group: string): GameNode[] {
    return this.wrap(this.nodes.filter(({ record }) => record.groups?.includes(group)));
  }

  /** Takes a component's definition or its name. */
  withComponent<const C extends Schema | string>(
    component: C,
  ): { node: GameNode; fields: ComponentFields<C> }[] {
    const nodes = this.running.simulation.scene.withComponent(
      typeof component === "string" ? component : component.name,
    );
    return this.wrap(inTreeOrder([...nodes])).map((node) => ({
      node,
      fields: this.fieldsOf(node, component) as ComponentFields<C>,
    }));
  }

  /** With their defaults filled in. Setting one changes the node, unless nothing declares the component. */
  fieldsOf<const C extends Schema | string>(node: GameNode, component: C): ComponentFields<C> | undefined {
    const { registry } = node.simulation.scene;
    const schema: Schema | undefined =
      typeof component === "string" ? registry.find(componentTypes, component) : component;
    const fields = schema
      ? node.fieldsOf(schema)
      : structuredClone(own(node.sceneNode.record.components, component as string));
    return fields as ComponentFields<C> | undefined;
  }

  /** Plays a particle effect, by its path, on a new node that is freed when the effect is over. */
  spawnEffect(path: string, options?: SpawnOptions): GameNode {
    return spawnEffect(this.running.simulation, path, options);
  }

  /** Gives a node, with all below it, three.js objects of its own. Moving either the object or the node moves both. */
  claim(node: GameNode | string): Object3D {
    const { simulation, claims } = this.running;
    const found = typeof node === "string" ? this.find(node) : node;
    if (found?.simulation !== simulation || !found.alive)
      throw new UserError(`"${typeof node === "string" ? node : node?.name}" is no node of ${this.scene}.`);
    simulation.flush();
    return claims.claim(found.sceneNode);
  }

  /** What Plinth's physics would collide with now, for the game's own. It loads no physics engine. */
  colliders(): ColliderData[] {
    const { simulation } = this.running;
    simulation.flush();
    return colliderDataOf(simulation.scene, this.nodes);
  }

  /** What the scene's active camera sees now, as a new three.js camera. Undefined if the scene has none. */
  camera(aspect: number): PerspectiveCamera | OrthographicCamera | undefined {
    const { simulation } = this.running;
    const node = activeCameraOf(simulation.scene);
    simulation.flush();
    return node && cameraFor(node, simulation.scene.is2d, { width: aspect, height: 1 });
  }

  /** Any cooked file, by its path in the project. */
  async readFile(path: string): Promise<Uint8Array<ArrayBuffer>> {
    const { files, project } = this.requireGame().content;
    const file = await files.read(project.pathOf(path));
    if (file) return file.bytes;
    throw new UserError(`${path} is not in the game. List it under "include" in plinth.json.`);
  }

  /** Shows another scene of the project, once it has loaded. */
  async open(scene: string): Promise<void> {
    await this.requireGame().enter(scene);
  }

  /** Calls back now, and after each change of scene and each reload, when earlier nodes and objects are gone. */
  onLoad(listener: () => void): Dispose {
    listener();
    return this.loaded.subscribe(listener);
  }

  /** Hears a signal that scripts emit. */
  on<T = unknown>(signal: string, listener: (value: T, sender: GameNode) => void): Dispose {
    return this.signalled.subscribe(
      (sent) => sent.signal === signal && listener(sent.value as T, sent.sender),
    );
  }

  /** Ends its scripts, sound and physics, and frees all that it put on the GPU. */
  dispose(): void {
    this.isDisposed = true;
    for (const stop of this.stops.splice(0)) stop();
    this.surroundings.takeBack();
    this.painter.dispose();
    this.game?.dispose();
    this.game?.content.files.dispose();
    this.game = undefined;
    this.root.removeFromParent();
  }

  private requireGame(): Game {
    if (this.game) return this.game;
    throw new UserError("The level has been disposed.");
  }

  private get running(): RunningScene {
    return this.requireGame().current as RunningScene;
  }

  private get nodes(): SceneNode[] {
    return withDescendants(this.running.simulation.scene.root.children);
  }

  private wrap(nodes: readonly SceneNode[]): GameNode[] {
    return nodes.map((node) => this.running.simulation.gameNode(node));
  }

  private readonly report = (error: unknown): void => (this.options.onError ?? console.error)(error);

  private async start(registry: CookedRegistry, scene: string): Promise<void> {
    const { renderer, simulate = false, interfaces, onProgress } = this.options;
    const options = { renderer, simulate, interfaces, onProgress, input: this.input, onError: this.report };
    const features = await loadFeatures(registry.features);
    const game = new Game(await openContent(new CookedFiles(this.url, registry), features), options);
    game.entered.subscribe((running) => this.isDisposed || this.show(game, running));
    try {
      await game.enter(scene);
    } finally {
      if (game !== this.game) game.dispose();
    }
  }

  private show(game: Game, { world, simulation }: RunningScene): void {
    if (game !== this.game) this.game?.dispose();
    this.game = game;
    if (this.options.lights === false) world.hideLights();
    this.root.add(world.stage);
    simulation.signalled.subscribe((sent) => this.signalled.emit(sent));
    this.loaded.emit();
  }

  private reloadInTurn(): void {
    this.reloading = this.reloading.then(() => this.reload()).catch(this.report);
  }

  /** Models and textures that have not changed are kept, unless the code has. */
  private async reload(): Promise<void> {
    const registry = await fetchRegistry(this.url);
    const { game } = this;
    if (!game) return;
    const scene = own(registry.assets, this.scene) ? this.scene : registry.entry;
    const codeOf = ({ features, code }: CookedRegistry): string => JSON.stringify([features, code]);
    if (codeOf(registry) !== codeOf(game.content.files.registry)) return this.start(registry, scene);
    game.content.files.follow(registry);
    await game.refresh();
    if (game === this.game) await game.enter(scene);
  }
}
