import {
  type Camera,
  NeutralToneMapping,
  NoToneMapping,
  type Texture,
  WebGLRenderer,
  type WebGLRendererParameters,
  type WebGLRenderTarget,
} from "three";
import type { Registry } from "../plugin/index.ts";
import { type FrameProbe, withShadowsApart } from "./frame-probe.ts";
import { type Frame, type PassRunner, type RenderPass, renderPasses } from "./passes.ts";
import type { Focus } from "./sun-shadow.ts";
import { Veil } from "./veil.ts";
import type { Background, World } from "./world.ts";

export interface View {
  readonly camera: Camera;
  readonly focus: Focus;
  readonly background: Background;
  /** The canvas if left out. */
  readonly target?: WebGLRenderTarget;
  /** Draws over what the target holds, dimmed, in place of clearing it. */
  readonly overDimmed?: boolean;
  /** The ids of passes that run only on request. */
  readonly requested?: ReadonlySet<string>;
  /** The caller ends its frame, and may add sections of its own before that. */
  readonly probe?: FrameProbe | undefined;
  /** Called if a pass has more to show. A view that draws only on demand must then draw once more. */
  readonly drawAgain?: () => void;
}

/** The one draw path. Every picture of a scene, of any size and for any purpose, comes from `draw`. */
export class ViewRenderer {
  readonly three: WebGLRenderer;
  private readonly veil = new Veil();
  private readonly runners = new Map<RenderPass, PassRunner>();

  constructor(
    private readonly registry: Registry,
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
  }

  draw(world: World, view: View): { drawCalls: number; triangles: number } {
    const { camera, focus, background, target, probe, drawAgain = () => undefined } = view;
    const renderer = this.three;
    renderer.info.reset();
    probe?.begin("prepare");
    renderer.toneMapping = world.flat ? NoToneMapping : NeutralToneMapping;
    renderer.toneMappingExposure = world.exposure;
    world.prepare(camera, focus, background);
    const textures = new Map<string, Texture>();
    const frame: Frame = { renderer, world, camera, target: target ?? null, textures, drawAgain };
    const passes = this.plan(frame, view.requested);
    const runStage = (stage: RenderPass["stage"]): void => {
      for (const pass of passes.filter((candidate) => candidate.stage === stage)) {
        probe?.begin(pass.id);
        const texture = this.runnerOf(pass).draw(frame);
        if (texture) textures.set(pass.id, texture);
      }
    };

    if (world.flat) probe?.begin("light-map");
    world.drawLightMap(renderer, camera, frame.target);
    runStage("input");
    probe?.begin("scene");
    renderer.setRenderTarget(frame.target);
    if (view.overDimmed) this.veil.draw(renderer, camera);
    renderer.clear(!view.overDimmed);
    if (probe && !world.flat)
      withShadowsApart(renderer, probe, "scene", () => renderer.render(world.stage, camera));
    else renderer.render(world.stage, camera);
    runStage("post");
    runStage("overlay");
    return { drawCalls: renderer.info.render.calls, triangles: renderer.info.render.triangles };
  }

  dispose(): void {
    for (const runner of this.runners.values()) runner.dispose();
    this.veil.dispose();
    this.three.dispose();
  }

  private plan(frame: Frame, requested: View["requested"]): RenderPass[] {
    const all = this.registry.all(renderPasses).filter((pass) => !pass.onRequest || requested?.has(pass.id));
    for (const [pass, runner] of this.runners) {
      if (!all.includes(pass) && this.runners.delete(pass)) runner.dispose();
    }
    const needed = new Set(
      all.filter((pass) => pass.stage !== "input" && this.runnerOf(pass).wanted?.(frame) !== false),
    );
    for (const pass of needed) for (const input of all) if (pass.reads?.includes(input.id)) needed.add(input);
    return all.filter((pass) => needed.has(pass));
  }

  private runnerOf(pass: RenderPass): PassRunner {
    const runner = this.runners.get(pass) ?? pass.create();
    this.runners.set(pass, runner);
    return runner;
  }
}
