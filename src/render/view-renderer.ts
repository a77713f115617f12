import { NeutralToneMapping, NoToneMapping, WebGLRenderer, type WebGLRendererParameters } from "three";
import { type Dispose, type Registry, Signal } from "../plugin/index.ts";
import { keepContext } from "./context-loss.ts";
import { type View, ViewPainter } from "./view-painter.ts";
import type { World } from "./world.ts";

export function toneMappingFor(world: World): Pick<WebGLRenderer, "toneMapping" | "toneMappingExposure"> {
  return {
    toneMapping: world.flat ? NoToneMapping : NeutralToneMapping,
    toneMappingExposure: world.exposure,
  };
}

/** A canvas with a renderer of its own, set up for the draw path. */
export class ViewRenderer {
  readonly three: WebGLRenderer;
  /** Fires when its context has been lost and is back. The canvas is then blank. */
  readonly restored = new Signal();
  private readonly painter: ViewPainter;
  private readonly letContextGo: Dispose;

  constructor(
    registry: Registry,
    canvas: NonNullable<WebGLRendererParameters["canvas"]>,
    { transparent = false } = {},
  ) {
    this.three = new WebGLRenderer({
      canvas,
      antialias: true,
      alpha: transparent,
      powerPreference: "high-performance",
    });
    this.three.shadowMap.enabled = true;
    this.three.setClearColor(0x000000, transparent ? 0 : 1);
    this.three.autoClear = false;
    this.three.info.autoReset = false;
    this.painter = new ViewPainter(registry, this.three);
    this.letContextGo = keepContext(this.three, () => this.restored.emit());
  }

  draw(world: World, view: View): { drawCalls: number; triangles: number } {
    const renderer = this.three;
    renderer.info.reset();
    Object.assign(renderer, toneMappingFor(world));
    this.painter.draw(world, view);
    return { drawCalls: renderer.info.render.calls, triangles: renderer.info.render.triangles };
  }

  dispose(): void {
    this.letContextGo();
    this.painter.dispose();
    this.three.dispose();
  }
}
