import {
  type Camera,
  NeutralToneMapping,
  NoToneMapping,
  type Texture,
  WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Registry } from "../plugin/index.ts";
import { type Frame, type PassRunner, type RenderPass, renderPasses } from "./passes.ts";
import type { Focus } from "./sun-shadow.ts";
import type { Background, World } from "./world.ts";

export interface View {
  readonly camera: Camera;
  readonly focus: Focus;
  readonly background: Background;
  /** The canvas if left out. */
  readonly target?: WebGLRenderTarget;
}

/** The one draw path. Every picture of a scene, of any size and for any purpose, comes from `draw`. */
export class ViewRenderer {
  readonly three: WebGLRenderer;
  private readonly runners = new Map<RenderPass, PassRunner>();

  constructor(
    private readonly registry: Registry,
    canvas: HTMLCanvasElement,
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

  draw(world: World, { camera, focus, background, target }: View): { drawCalls: number; triangles: number } {
    const renderer = this.three;
    renderer.info.reset();
    renderer.toneMapping = world.flat ? NoToneMapping : NeutralToneMapping;
    world.prepare(camera, focus, background);
    const textures = new Map<string, Texture>();
    const frame: Frame = { renderer, world, camera, target: target ?? null, textures };
    const passes = this.plan(frame);
    const runStage = (stage: RenderPass["stage"]): void => {
      for (const pass of passes.filter((candidate) => candidate.stage === stage)) {
        const texture = this.runnerOf(pass).draw(frame);
        if (texture) textures.set(pass.id, texture);
      }
    };

    world.drawLightMap(renderer, camera, frame.target);
    runStage("input");
    renderer.setRenderTarget(frame.target);
    renderer.clear();
    renderer.render(world.stage, camera);
    runStage("post");
    runStage("overlay");
    return { drawCalls: renderer.info.render.calls, triangles: renderer.info.render.triangles };
  }

  dispose(): void {
    for (const runner of this.runners.values()) runner.dispose();
    this.three.dispose();
  }

  private plan(frame: Frame): RenderPass[] {
    const all = this.registry.all(renderPasses);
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
