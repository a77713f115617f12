import { type Camera, OrthographicCamera, PerspectiveCamera } from "three";
import { defineService, type Editor, type ViewSize } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll } from "../../plugin/index.ts";
import type { Scene } from "../../scene/index.ts";
import type { SentSignal } from "../../simulation/index.ts";
import { windowOf } from "../../ui/index.ts";
import { SceneSound } from "../audio/draw.ts";
import { type Run, runner } from "../simulate/commands.ts";
import { activeCameraOf, cameraFor, earOf } from "./game-camera.ts";
import { showGameHints } from "./game-hints.ts";
import { GameLayers } from "./game-layers.ts";
import { GameSurface } from "./game-surface.ts";
import { PlayerInput } from "./player-input.ts";

export const ASPECTS = {
  Fill: undefined,
  "16:9": 16 / 9,
  "16:10": 16 / 10,
  "21:9": 21 / 9,
  "4:3": 4 / 3,
  "1:1": 1,
  "9:16": 9 / 16,
} as const;
export type Aspect = keyof typeof ASPECTS;

/** The largest picture of an aspect that fits. */
export function fitted({ width, height }: ViewSize, aspect: number = width / height): ViewSize {
  return {
    width: Math.round(Math.min(width, height * aspect)),
    height: Math.round(Math.min(height, width / aspect)),
  };
}

/** The game as a player has it: its picture, its input and its sound. While editing, it is the active camera's picture. */
class GameView {
  readonly aspect = new Cell<Aspect>("Fill");
  /** False while the editor's camera has to stand in. */
  readonly hasCamera = new Cell(true);
  /** The game that is being played. */
  readonly playing = new Cell<Run | undefined>(undefined);
  /** Until the game's first frame, which may bring a camera that a character has made. */
  readonly isStarting = new Cell(false);
  private surface: GameSurface | undefined;
  private screen: HTMLElement | undefined;
  private input: PlayerInput | undefined;
  private layers: GameLayers | undefined;
  private stopPlaying: Dispose | undefined;
  private stopListening: Dispose | undefined;

  constructor(private readonly editor: Editor) {
    editor
      .service(runner)
      .current.subscribe((run) => this.follow(run?.options.kind === "play" ? run : undefined));
    editor.tabs.active.subscribe(() => this.update());
    editor.cameraChanged.subscribe(() => this.hasCamera.value || this.surface?.requestFrame());
    this.aspect.subscribe(() => this.update(true));
  }

  attach(screen: HTMLElement): Dispose {
    this.screen = screen;
    const observer = new (windowOf(screen).ResizeObserver)(() => this.update(true));
    observer.observe(screen);
    this.update(true);
    this.listen();
    return () => {
      observer.disconnect();
      this.screen = undefined;
      this.update();
      this.listen();
      // Back to the main document, as the one that it is in may be about to close.
      if (this.surface) document.adoptNode(this.surface.canvas);
    };
  }

  private get scene(): Scene {
    return this.playing.value?.shown.value ?? this.editor.tab.scene;
  }

  /** The surface is made when it is first seen, as a second GPU context is not cheap. */
  private update(resized = false): void {
    const { screen, editor } = this;
    const room = { width: screen?.clientWidth ?? 0, height: screen?.clientHeight ?? 0 };
    if (!screen || room.width === 0 || room.height === 0) {
      this.surface?.show(undefined);
      return;
    }
    const surface = this.requireSurface();
    editor.viewport.otherViews.add(surface);
    if (surface.canvas.parentElement !== screen) screen.prepend(surface.canvas);
    surface.show(this.scene);
    if (resized) surface.resize(fitted(room, ASPECTS[this.aspect.value]));
    this.layers?.update(this.scene);
  }

  private requireSurface(): GameSurface {
    this.surface ??= new GameSurface(this.editor, (size) => this.cameraFor(size));
    return this.surface;
  }

  private cameraFor(size: ViewSize): Camera {
    const node = activeCameraOf(this.scene);
    this.hasCamera.set(node !== undefined);
    if (node) return cameraFor(node, this.scene.is2d, size);
    const camera = this.editor.tab.camera.toThree().clone();
    const aspect = size.width / size.height;
    if (camera instanceof PerspectiveCamera) camera.aspect = aspect;
    if (camera instanceof OrthographicCamera)
      Object.assign(camera, { left: -camera.top * aspect, right: camera.top * aspect });
    camera.updateProjectionMatrix();
    return camera;
  }

  private listen(): void {
    const { screen, input } = this;
    this.stopListening?.();
    this.stopListening =
      screen &&
      input &&
      disposeAll(
        input.listenTo(screen, () => this.surface?.canvas ?? screen),
        showGameHints(this.editor, screen),
      );
  }

  private follow(run: Run | undefined): void {
    if (run === this.playing.value) return;
    this.stopPlaying?.();
    this.playing.set(run);
    this.isStarting.set(run !== undefined);
    this.input = run && new PlayerInput();
    this.stopPlaying = run && this.join(run, this.input as PlayerInput);
    this.listen();
    this.update();
  }

  private join(run: Run, input: PlayerInput): Dispose {
    const { project, registry, log, running } = this.editor;
    const sound = new SceneSound(project, (error) => log.failure(error));
    const ear = (): ReturnType<typeof earOf> => earOf(this.cameraFor({ width: 1, height: 1 }));
    const signals: SentSignal[] = [];
    const layers = new GameLayers(registry, {
      canvas: this.requireSurface().canvas,
      signal: (sent) => signals.push(sent),
    });
    this.layers = layers;
    run.takeInput = () => ({ ...input.take(), signals: signals.splice(0) });
    return disposeAll(
      () => {
        layers.dispose();
        this.layers = undefined;
      },
      project.assets.onChange(() => layers.update(this.scene)),
      run.framed.subscribe(() => {
        layers.update(this.scene);
        if (!this.isStarting.value) return;
        this.hasCamera.set(activeCameraOf(this.scene) !== undefined);
        this.isStarting.set(false);
      }),
      run.events.subscribe((event) => layers.hear(event)),
      () => sound.dispose(),
      running.subscribe((status) => status && sound.setPaused(status.state === "paused")),
      run.shown.subscribe(() => {
        input.forgetLock();
        this.update();
      }),
      run.framed.subscribe(() => sound.update(this.scene, ear())),
      run.events.subscribe((event) => {
        if (event.type === "pointer") input.setLocked(event.locked);
        else if (event.type === "sound") sound.obey(this.scene, ear(), event);
      }),
    );
  }
}

export const gameView = defineService((editor) => new GameView(editor));
