import { Mesh, PlaneGeometry, Vector3 } from "three";
import type { Editor } from "../editor/index.ts";
import { type Dispose, disposeAll, messageOf } from "../plugin/index.ts";
import { GridMaterial, SharedMaterials, ViewRenderer, World } from "../render/index.ts";
import { FrameLoop } from "./frame-loop.ts";
import { PreviewControls } from "./preview-controls.ts";
import type { PreviewWorld } from "./preview-world.ts";
import { windowOf } from "./window-context.ts";

const FLOOR_SURFACE = { color: "#7d828f", roughness: 0.95 };
/** The floor's side, as a multiple of the contents' diagonal. */
const FLOOR_SPREAD = 2.5;

/** Draws a preview world into a canvas of its own, and only when something has changed. */
export class PreviewSurface {
  readonly controls: PreviewControls;
  readonly dispose: Dispose;
  private readonly canvas: HTMLCanvasElement;
  private readonly renderer: ViewRenderer;
  private readonly world: World;
  private readonly loop: FrameLoop;
  private readonly floor = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new GridMaterial(FLOOR_SURFACE),
  );

  constructor(
    editor: Editor,
    private readonly preview: PreviewWorld,
    container: HTMLElement,
  ) {
    this.canvas = container.ownerDocument.createElement("canvas");
    this.renderer = new ViewRenderer(editor.registry, this.canvas);
    const materials = new SharedMaterials(editor.registry, this.renderer.three, (build) => {
      editor.project.work
        .run("Loading textures", () => build)
        .catch((error) => editor.log.error(`A material or a sky could not be loaded: ${messageOf(error)}`));
    });
    this.world = new World(preview.scene, materials);
    this.controls = new PreviewControls(preview);
    this.loop = new FrameLoop(this.canvas, (seconds) => this.draw(seconds));
    this.floor.receiveShadow = true;
    this.world.stage.add(this.floor, preview.decorations);
    container.append(this.canvas);
    const observer = new (windowOf(container).ResizeObserver)(() => this.resize(container));
    observer.observe(container);
    const causes = [
      preview.scene.changed,
      preview.camera.changed,
      preview.floor,
      preview.decorated,
      this.world.restyled,
      this.renderer.restored,
    ];
    this.dispose = disposeAll(
      () => this.release(),
      () => observer.disconnect(),
      ...causes.map((cause) => cause.subscribe(() => this.requestFrame())),
    );
  }

  requestFrame(): void {
    this.loop.request();
  }

  private resize({ clientWidth: width, clientHeight: height }: HTMLElement): void {
    if (width === 0 || height === 0) return;
    this.preview.resize({ width, height });
    this.renderer.three.setDrawingBufferSize(width, height, windowOf(this.canvas).devicePixelRatio);
    this.loop.drawNow();
  }

  private draw(seconds: number): boolean {
    const flying = this.controls.advance(seconds);
    const { camera } = this.preview;
    this.placeFloor();
    this.preview.decorations.updateMatrixWorld(true);
    this.renderer.draw(this.world, { camera: camera.toThree(), focus: camera.pose, background: "sky" });
    return flying;
  }

  private placeFloor(): void {
    const { floor, preview } = this;
    floor.visible = preview.floor.value;
    const { bounds } = preview;
    const side = Math.max(bounds.getSize(new Vector3()).length() * FLOOR_SPREAD, 2);
    // A hair below the contents, so that a flat model does not flicker through it.
    bounds.getCenter(floor.position).setY((bounds.isEmpty() ? 0 : bounds.min.y) - side / 2000);
    floor.scale.set(side, 1, side);
    floor.updateMatrix();
    floor.updateMatrixWorld(true);
  }

  private release(): void {
    this.loop.stop();
    for (const part of [this.world, this.floor.geometry, this.floor.material, this.renderer]) part.dispose();
    // A browser has few contexts, and takes the oldest away, the scene view's, when they run out.
    this.renderer.three.forceContextLoss();
    this.canvas.remove();
  }
}
