import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  AlwaysDepth,
  DepthTexture,
  HalfFloatType,
  LinearToneMapping,
  NeutralToneMapping,
  ReinhardToneMapping,
  type Texture,
  Vector2,
  WebGLRenderTarget,
} from "three";
import { FXAAPass } from "three/addons/postprocessing/FXAAPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import type { Frame, PassRunner, RenderPass } from "../../render/index.ts";
import type { RenderingValues } from "./schema.ts";
import { ScreenStep } from "./screen-step.ts";
import { settingsOf } from "./settings.ts";

const TONE_MAPPING = {
  neutral: NeutralToneMapping,
  filmic: ACESFilmicToneMapping,
  agx: AgXToneMapping,
  reinhard: ReinhardToneMapping,
  linear: LinearToneMapping,
} as const;

/** Bloom's blurs are counted in pixels. Working at one height makes them the same in a view of any size. */
const BLOOM_ROWS = 720;

const DEPTH_COPY_SHADER = /* glsl */ `
  uniform highp sampler2D depth;
  varying vec2 vClip;
  void main() { gl_FragDepth = texture2D(depth, vClip * 0.5 + 0.5).r; }
`;

function createLightTarget(samples: number): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples, depthTexture: new DepthTexture(1, 1) });
}

/** Takes the scene as light, and brings it to the screen through three's own passes. */
class Finish implements PassRunner {
  /** The sun's glint on a mirror is too bright for a half float, and would bloom over all. */
  readonly code = {
    key: "finite",
    uniforms: {},
    declarations: "",
    afterLamps: "reflectedLight.directSpecular = min(reflectedLight.directSpecular, 12.0);",
  };
  private light = createLightTarget(0);
  private readonly shown = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly bloom = new UnrealBloomPass(new Vector2(1, 1), 0, 0, 0);
  private readonly output = new OutputPass();
  private readonly smoothing = new FXAAPass();
  /** Overlays that come later are hidden by the scene's surfaces. */
  private readonly depthCopy = new ScreenStep(
    DEPTH_COPY_SHADER,
    { depth: { value: null as Texture | null } },
    { colorWrite: false, depthTest: true, depthWrite: true, depthFunc: AlwaysDepth },
  );

  wanted({ world, quality }: Frame): boolean {
    const { bloom, toneMapping, antialiasing } = settingsOf(world);
    return (bloom && quality.lightEffects) || toneMapping !== "neutral" || antialiasing !== "multisample";
  }

  sceneTarget({ world, size }: Frame): WebGLRenderTarget {
    const samples = settingsOf(world).antialiasing === "multisample" ? 4 : 0;
    if (samples !== this.light.samples) {
      this.light.dispose();
      this.light = createLightTarget(samples);
    }
    this.light.setSize(size.width, size.height);
    return this.light;
  }

  draw(frame: Frame): undefined {
    const { renderer, world, target, size, quality } = frame;
    const settings = settingsOf(world);
    if (settings.bloom && quality.lightEffects) this.addBloom(frame, settings);
    // Three's passes take null for the canvas, whatever their types say.
    const last = target as WebGLRenderTarget;
    if (settings.antialiasing === "fast") {
      for (const part of [this.shown, this.smoothing]) part.setSize(size.width, size.height);
      this.toneMap(frame, settings, this.shown);
      this.smoothing.render(renderer, last, this.shown, 0, false);
    } else this.toneMap(frame, settings, last);
    this.depthCopy.uniforms.depth.value = this.light.depthTexture;
    this.depthCopy.draw(renderer, target);
  }

  dispose(): void {
    for (const part of [this.light, this.shown, this.bloom, this.output, this.smoothing, this.depthCopy])
      part.dispose();
  }

  private addBloom({ renderer, world, size }: Frame, settings: RenderingValues): void {
    const { bloom, light } = this;
    bloom.strength = settings.bloomStrength;
    bloom.radius = settings.bloomSpread;
    bloom.threshold = settings.bloomThreshold / world.exposure;
    Object.assign(bloom.materialHighPassFilter.uniforms, { smoothWidth: { value: bloom.threshold + 0.01 } });
    bloom.setSize(Math.min((BLOOM_ROWS * size.width) / size.height, BLOOM_ROWS * 6) + 32, BLOOM_ROWS);
    bloom.render(renderer, light, light, 0, false);
  }

  private toneMap({ renderer }: Frame, { toneMapping }: RenderingValues, target: WebGLRenderTarget): void {
    const before = renderer.toneMapping;
    renderer.toneMapping = TONE_MAPPING[toneMapping];
    this.output.material.depthTest = this.smoothing.material.depthTest = false;
    this.output.render(renderer, target, this.light, 0, false);
    renderer.toneMapping = before;
  }
}

export const finishPass: RenderPass = { id: "finish", stage: "finish", create: () => new Finish() };
