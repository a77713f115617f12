import { Matrix4, RGFormat, Vector3, WebGLRenderTarget } from "three";
import {
  depthPass,
  type Frame,
  type PassRunner,
  type RenderPass,
  SCENE_DEPTH_GLSL,
  SCENE_DEPTH_UNIFORMS,
} from "../../render/index.ts";
import { OCCLUSION_BLUR_SHADER, OCCLUSION_SHADER } from "./occlusion-shader.ts";
import { ScreenStep } from "./screen-step.ts";
import { settingsOf } from "./settings.ts";

/** A taller picture is worked out at half its size. */
const MOST_ROWS = 1200;

const createTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { format: RGFormat, depthBuffer: false });

/** Surfaces read the result, so it takes away only the light that is really blocked: ambient, or the sun's. */
class Occlusion implements PassRunner {
  private readonly noisy = createTarget();
  private readonly smooth = createTarget();
  private readonly search = new ScreenStep(OCCLUSION_SHADER, {
    ...SCENE_DEPTH_UNIFORMS,
    projection: { value: new Matrix4() },
    radius: { value: 1 },
    strength: { value: 1 },
    toSun: { value: new Vector3() },
  });
  private readonly blur = new ScreenStep(OCCLUSION_BLUR_SHADER, {
    ...SCENE_DEPTH_UNIFORMS,
    noisy: { value: this.noisy.texture },
  });
  readonly code = {
    key: "occlusion",
    uniforms: { ...SCENE_DEPTH_UNIFORMS, screenOcclusion: { value: this.smooth.texture } },
    // What is see-through is not in the depth, and must not take the shade of what lies behind it.
    declarations: /* glsl */ `
      ${SCENE_DEPTH_GLSL}
      uniform sampler2D screenOcclusion;
      vec2 lightLeft() {
        #ifdef OPAQUE
          return textureLod(screenOcclusion, gl_FragCoord.xy * sceneDepthPixel, 0.0).rg;
        #else
          return vec2(1.0);
        #endif
      }
    `,
    afterSun: /* glsl */ `
      reflectedLight.directDiffuse *= lightLeft().g;
      reflectedLight.directSpecular *= lightLeft().g;
    `,
    afterLamps: /* glsl */ `
      irradiance *= lightLeft().r;
      #ifdef STANDARD
        radiance *= mix(1.0, lightLeft().r, material.roughness);
      #endif
    `,
  };

  wanted({ world, quality }: Frame): boolean {
    const { ambientOcclusion, contactShadows } = settingsOf(world);
    return quality.screenEffects && (ambientOcclusion || contactShadows);
  }

  draw({ renderer, world, camera, size }: Frame): undefined {
    const { ambientOcclusion, contactShadows, occlusionRadius, occlusionStrength } = settingsOf(world);
    const { projection, radius, strength, toSun } = this.search.uniforms;
    projection.value.copy(camera.projectionMatrix);
    radius.value = occlusionRadius;
    strength.value = ambientOcclusion ? occlusionStrength : 0;
    toSun.value.set(0, 0, 0);
    if (contactShadows && world.sun)
      toSun.value.copy(world.sun.direction).transformDirection(camera.matrixWorldInverse).negate();
    const scale = size.height > MOST_ROWS ? 0.5 : 1;
    for (const target of [this.noisy, this.smooth])
      target.setSize(Math.ceil(size.width * scale), Math.ceil(size.height * scale));
    this.search.draw(renderer, this.noisy);
    this.blur.draw(renderer, this.smooth);
  }

  dispose(): void {
    for (const part of [this.noisy, this.smooth, this.search, this.blur]) part.dispose();
  }
}

export const occlusionPass: RenderPass = {
  id: "occlusion",
  stage: "shading",
  reads: [depthPass.id],
  create: () => new Occlusion(),
};
