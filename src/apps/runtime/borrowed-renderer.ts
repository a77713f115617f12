import type { Camera, Object3D, WebGLRenderer } from "three";
import { viewThrough } from "../../features/play/draw.ts";
import type { Registry } from "../../plugin/index.ts";
import { toneMappingFor, ViewPainter, type World } from "../../render/index.ts";

/** Runs the draw path on a game's own renderer, and leaves that as it found it. */
export class BorrowedRenderer {
  private held: { readonly registry: Registry; readonly painter: ViewPainter } | undefined;

  constructor(private readonly renderer: WebGLRenderer) {}

  draw(world: World, root: Object3D, camera: Camera, sky: boolean): void {
    const { renderer } = this;
    const { autoClear, toneMapping, toneMappingExposure, shadowMap } = renderer;
    const [hadShadows, target] = [shadowMap.enabled, renderer.getRenderTarget()];
    Object.assign(renderer, { autoClear: false, ...toneMappingFor(world) });
    shadowMap.enabled = true;
    // The game's own objects move with no word to the world.
    world.dropShadows();
    camera.updateWorldMatrix(true, false);
    try {
      const view = { ...viewThrough(camera), root, background: sky ? "sky" : "none" } as const;
      this.painterFor(world.scene.registry).draw(world, target ? { ...view, target } : view);
    } finally {
      Object.assign(renderer, { autoClear, toneMapping, toneMappingExposure });
      shadowMap.enabled = hadShadows;
      renderer.setRenderTarget(target);
    }
  }

  dispose(): void {
    this.held?.painter.dispose();
    this.held = undefined;
  }

  /** A reload that changes the game's code brings a new registry. */
  private painterFor(registry: Registry): ViewPainter {
    if (this.held?.registry !== registry) this.dispose();
    this.held ??= { registry, painter: new ViewPainter(registry, this.renderer) };
    return this.held.painter;
  }
}
