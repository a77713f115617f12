import type { Camera } from "three";
import type { Editor, ViewSize } from "../../editor/index.ts";
import { type Dispose, disposeAll, messageOf } from "../../plugin/index.ts";
import { SharedMaterials, ViewRenderer, World } from "../../render/index.ts";
import type { Scene } from "../../scene/index.ts";
import { FrameLoop, windowOf } from "../../ui/index.ts";
import { qualityOf, qualitySetting } from "../viewport/editor.tsx";
import { viewThrough } from "./game-camera.ts";

/** Draws a scene through a game's camera. It is one canvas and one path, whatever size its panel has. */
export class GameSurface {
  readonly canvas = document.createElement("canvas");
  private readonly renderer: ViewRenderer;
  private readonly materials: SharedMaterials;
  private readonly loop = new FrameLoop(this.canvas, () => this.draw());
  private shown: { readonly scene: Scene; readonly world: World; readonly stop: Dispose } | undefined;
  private size: ViewSize = { width: 1, height: 1 };

  constructor(
    private readonly editor: Editor,
    private readonly cameraFor: (size: ViewSize) => Camera,
  ) {
    const { registry, project, log, settings } = editor;
    settings.changed.subscribe((key) => key === qualitySetting.key && this.resize(this.size));
    this.renderer = new ViewRenderer(registry, this.canvas);
    this.materials = new SharedMaterials(registry, this.renderer.three, (build) => {
      project.work
        .run("Loading textures", () => build)
        .catch((error) => log.error(`A material or a sky could not be loaded: ${messageOf(error)}`));
    });
    this.renderer.restored.subscribe(() => {
      const { scene } = this.shown ?? {};
      this.show(undefined);
      this.show(scene);
    });
  }

  dueFrame(): Promise<void> | undefined {
    return this.loop.dueFrame;
  }

  requestFrame(): void {
    if (this.shown) this.loop.request();
  }

  /** With no scene, it follows no edit and costs nothing. */
  show(scene: Scene | undefined): void {
    if (scene === this.shown?.scene) return;
    this.shown?.stop();
    this.shown = undefined;
    this.loop.stop();
    if (!scene) return;
    const world = new World(scene, this.materials);
    const request = (): void => this.requestFrame();
    this.shown = {
      scene,
      world,
      stop: disposeAll(
        () => world.dispose(),
        world.restyled.subscribe(request),
        scene.changed.subscribe(request),
      ),
    };
    request();
  }

  resize({ width, height }: ViewSize): void {
    this.size = { width, height };
    this.renderer.three.setPixelRatio(
      windowOf(this.canvas).devicePixelRatio * qualityOf(this.editor).resolution,
    );
    this.renderer.three.setSize(width, height);
    this.loop.drawNow();
  }

  private draw(): boolean {
    if (!this.shown) return false;
    this.renderer.draw(this.shown.world, {
      ...viewThrough(this.cameraFor(this.size)),
      quality: qualityOf(this.editor),
      drawAgain: () => this.loop.requestNext(),
    });
    return false;
  }
}
