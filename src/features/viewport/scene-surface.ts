import type { WebGLRenderer } from "three";
import {
  defineService,
  type Editor,
  type FrameStats,
  isOverlayShown,
  overlays,
  type Point,
  type Rectangle,
  type SceneTab,
  type Surface,
  type ViewSize,
} from "../../editor/index.ts";
import { type Dispose, messageOf } from "../../plugin/index.ts";
import {
  type FrameProbe,
  IdPass,
  SharedMaterials,
  type SurfaceLook,
  ViewRenderer,
  World,
} from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { FrameLoop, windowOf } from "../../ui/index.ts";
import { CanvasPainter } from "./canvas-painter.ts";
import { frameOnOpen } from "./first-view.ts";
import { qualityOf, qualitySetting } from "./quality.ts";

const NO_NODES: readonly SceneNode[] = [];

/** The scene view's canvases. They outlive the panel, so that docking it elsewhere keeps the GPU's state. */
class SceneSurface implements Surface {
  readonly materials: SharedMaterials;
  /** While it is set, it is told about each frame. */
  probe: FrameProbe | undefined;
  /** While it is set, a 3D scene's surfaces are drawn so, and not lit. */
  look: SurfaceLook | undefined;
  private readonly requested = new Set<string>();
  private readonly canvas = document.createElement("canvas");
  private readonly overlayCanvas = document.createElement("canvas");
  private readonly renderer: ViewRenderer;
  private readonly ids: IdPass;
  private readonly painter = new CanvasPainter(this.overlayCanvas);
  private readonly loop = new FrameLoop(this.canvas, (seconds) => this.draw(seconds));
  private readonly worlds = new Map<SceneTab, World>();
  private lastFrame: FrameStats = { frames: 0, drawCalls: 0, triangles: 0 };
  private shown: (ViewSize & { readonly ratio: number }) | undefined;

  constructor(private readonly editor: Editor) {
    this.renderer = new ViewRenderer(editor.registry, this.canvas);
    this.ids = new IdPass(this.renderer.three);
    this.materials = new SharedMaterials(editor.registry, this.renderer.three, (build) => {
      editor.project.work
        .run("Loading textures", () => build)
        .catch((error) => editor.log.error(`A material or a sky could not be loaded: ${messageOf(error)}`));
    });
    editor.tabs.all.subscribe((tabs) => this.dropWorlds((tab) => !tabs.includes(tab)));
    editor.registry.onChange(overlays, () => this.requestFrame());
    editor.settings.changed.subscribe((key) => {
      if (key !== qualitySetting.key) return;
      this.shown = undefined;
      if (this.resize()) this.requestFrame();
    });
    void document.fonts.ready.then(() => this.requestFrame());
    this.renderer.restored.subscribe(() => {
      this.dropWorlds(() => true);
      this.requestFrame();
    });
  }

  attach(container: HTMLElement): Dispose {
    container.append(this.canvas, this.overlayCanvas);
    this.editor.viewport.surface = this;
    const observer = new (windowOf(container).ResizeObserver)(() => this.resize() && this.loop.drawNow());
    observer.observe(container);
    this.resize();
    this.loop.stop();
    this.requestFrame();
    return () => {
      observer.disconnect();
      this.editor.viewport.surface = undefined;
      this.loop.stop();
      this.shown = undefined;
      // Back to the main document, as the one that they are in may be about to close.
      document.adoptNode(this.canvas);
      document.adoptNode(this.overlayCanvas);
    };
  }

  requestFrame(): void {
    this.loop.request();
  }

  /** Runs a pass that is `onRequest` in this view, until that is taken back. */
  requestPass(id: string): Dispose {
    this.requested.add(id);
    this.requestFrame();
    return () => {
      this.requested.delete(id);
      this.requestFrame();
    };
  }

  get three(): WebGLRenderer {
    return this.renderer.three;
  }

  /** Undefined until the active scene has been drawn. */
  get shownWorld(): World | undefined {
    return this.worlds.get(this.editor.tab);
  }

  dueFrame(): Promise<void> | undefined {
    return this.loop.dueFrame;
  }

  measure(): Point & ViewSize {
    return this.canvas.getBoundingClientRect();
  }

  stats(): FrameStats {
    return { ...this.lastFrame };
  }

  visibleWithin({ min, max }: Rectangle, nodes: readonly SceneNode[]): Promise<SceneNode[]> {
    const { size } = this.editor.viewport;
    const [width, height] = [max.x - min.x, max.y - min.y];
    const toPixels = (length: number): number => Math.max(1, Math.round(length * this.pixelRatio));
    const camera = this.editor.tab.camera.toThree().clone();
    camera.setViewOffset(size.width, size.height, min.x, min.y, width, height);
    return this.ids.visible(nodes, camera, toPixels(width), toPixels(height));
  }

  private get pixelRatio(): number {
    return windowOf(this.canvas).devicePixelRatio;
  }

  /** True if there is now a canvas of a new size to fill. */
  private resize(): boolean {
    const { width, height } = this.measure();
    const ratio = this.pixelRatio;
    const before = this.shown;
    this.shown = width >= 1 && height >= 1 ? { width, height, ratio } : undefined;
    if (!this.shown || (before?.width === width && before.height === height && before.ratio === ratio))
      return false;
    this.editor.viewport.size = { width, height };
    this.renderer.three.setDrawingBufferSize(width, height, ratio * qualityOf(this.editor).resolution);
    this.painter.resize(width, height, ratio);
    return true;
  }

  private draw(seconds: number): boolean {
    const { editor } = this;
    editor.viewport.advance(seconds);
    if (this.shown?.ratio !== this.pixelRatio) this.resize();
    if (this.shown) {
      const { camera, selection, scopes } = editor.tab;
      const world = this.worldOf(editor.tab);
      world.highlight(isOverlayShown(editor, "outline") ? selection.nodes : NO_NODES);
      world.emphasise(scopes.roots.value);
      const inPlace = this.drawSetting(editor.tab);
      const counts = this.renderer.draw(world, {
        camera: camera.toThree(),
        focus: camera.pose,
        background: inPlace ? "none" : isOverlayShown(editor, "grid") ? "editor" : "sky",
        overDimmed: inPlace,
        quality: qualityOf(editor),
        look: world.flat ? undefined : this.look,
        requested: this.requested,
        probe: this.probe,
        drawAgain: () => this.loop.requestNext(),
      });
      this.lastFrame = { frames: this.lastFrame.frames + 1, ...counts };
      this.probe?.begin("gizmos");
      this.painter.clear();
      for (const overlay of editor.registry.all(overlays).toSorted((a, b) => a.layer - b.layer)) {
        if (isOverlayShown(editor, overlay.filter))
          editor.registry.contain(overlay, () => overlay.paint(editor, this.painter));
      }
      this.probe?.endFrame();
    }
    return editor.viewport.isAnimating;
  }

  /** For a prefab that is edited in place: the scene around it, from the same eye. False if there is none. */
  private drawSetting({ setting, camera }: SceneTab): boolean {
    const { tab, instanceId = "" } = setting.value ?? {};
    const matrix = tab?.scene.node(instanceId)?.worldMatrix();
    if (!tab || !matrix || matrix.determinant() <= 0) return false;
    const eye = camera.toThree().clone();
    eye.matrixAutoUpdate = eye.matrixWorldAutoUpdate = false;
    eye.matrixWorld.premultiply(matrix);
    eye.matrixWorldInverse.copy(eye.matrixWorld).invert();
    eye.position.setFromMatrixPosition(eye.matrixWorld);
    const world = this.worldOf(tab);
    world.highlight([]);
    world.emphasise([]);
    const focus = { ...camera.pose, target: camera.pose.target.clone().applyMatrix4(matrix) };
    this.renderer.draw(world, { camera: eye, focus, background: "editor", quality: qualityOf(this.editor) });
    return true;
  }

  private worldOf(tab: SceneTab): World {
    const known = this.worlds.get(tab);
    if (known) return known;
    const world = new World(tab.scene, this.materials);
    world.restyled.subscribe(() => this.requestFrame());
    this.worlds.set(tab, world);
    frameOnOpen(this.editor, tab);
    return world;
  }

  private dropWorlds(test: (tab: SceneTab) => boolean): void {
    for (const [tab, world] of this.worlds) if (test(tab) && this.worlds.delete(tab)) world.dispose();
  }
}

export const sceneSurface = defineService((editor) => new SceneSurface(editor));
