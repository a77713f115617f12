// Screen-space reflections. Each surface follows its own ray through the depth, so water and normal maps get them too.
// The colours come from a small picture of this very frame: the last frame's would be missing in a view at rest.
import { HalfFloatType, LinearMipmapLinearFilter, Matrix4, WebGLRenderTarget } from "three";
import {
  depthPass,
  type Frame,
  type PassRunner,
  type RenderPass,
  SCENE_DEPTH_GLSL,
  SCENE_DEPTH_UNIFORMS,
} from "../../render/index.ts";
import { settingsOf } from "./settings.ts";

const [STEPS, HALVINGS] = [28, 6];
const MOST_ROWS = 720;

const DECLARATIONS = /* glsl */ `
  ${SCENE_DEPTH_GLSL}
  uniform sampler2D reflectedScene;
  uniform mat4 reflectedProjection;

  // Its place on the screen, and how far it is behind the surface that is seen there.
  vec3 onScreen(vec3 point) {
    vec4 clip = reflectedProjection * vec4(point, 1.0);
    vec2 place = clip.w > 0.0 ? clip.xy / clip.w * 0.5 + 0.5 : vec2(-1.0);
    return vec3(place, -point.z - sceneDepthAt(place));
  }

  vec4 screenReflection(vec3 start, vec3 ray, float blur) {
    float reach = 24.0 + min(abs(start.z), 100.0);
    float before = 0.0;
    for (int tap = 1; tap <= ${STEPS}; tap++) {
      float after = reach * pow(float(tap) / ${STEPS}.0, 2.2);
      vec3 seen = onScreen(start + ray * after);
      bool isOutside = any(greaterThan(abs(seen.xy - 0.5), vec2(0.5)));
      if (isOutside) break;
      if (seen.z > 0.0) {
        vec2 span = vec2(before, after);
        for (int halving = 0; halving < ${HALVINGS}; halving++) {
          float middle = (span.x + span.y) * 0.5;
          span = onScreen(start + ray * middle).z > 0.0 ? vec2(span.x, middle) : vec2(middle, span.y);
        }
        seen = onScreen(start + ray * span.y);
        // Otherwise the ray only passed behind something.
        if (seen.z < 0.12 + (after - before) * 0.15) {
          vec2 toEdge = 0.5 - abs(seen.xy - 0.5);
          float sure = smoothstep(0.0, 0.06, min(toEdge.x, toEdge.y)) * (1.0 - smoothstep(0.7, 1.0, span.y / reach));
          float level = log2(1.0 + blur * blur * float(textureSize(reflectedScene, 0).y) * span.y / (span.y + abs(start.z)));
          return vec4(min(textureLod(reflectedScene, seen.xy, level).rgb, 64.0), sure);
        }
      }
      before = after;
    }
    return vec4(0.0);
  }
`;

const AFTER_LAMPS = /* glsl */ `
  #ifdef STANDARD
    float smoothness = 1.0 - smoothstep(0.35, 0.6, material.roughness);
    if (smoothness > 0.0) {
      vec3 start = geometryPosition + nonPerturbedNormal * (0.01 + abs(geometryPosition.z) * 0.003);
      vec3 ray = reflect(-geometryViewDir, geometryNormal);
      // A bump may not send the ray into its own surface.
      ray = normalize(ray + nonPerturbedNormal * max(0.02 - dot(ray, nonPerturbedNormal), 0.0));
      vec4 mirrored = screenReflection(start, ray, material.roughness);
      radiance = mix(radiance, mirrored.rgb, mirrored.a * smoothness);
    }
  #endif
`;

class ScreenReflections implements PassRunner {
  private readonly colors = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  });
  readonly code = {
    key: "screen reflections",
    uniforms: {
      ...SCENE_DEPTH_UNIFORMS,
      reflectedScene: { value: this.colors.texture },
      reflectedProjection: { value: new Matrix4() },
    },
    declarations: DECLARATIONS,
    afterLamps: AFTER_LAMPS,
  };

  wanted({ world, quality }: Frame): boolean {
    return quality.screenEffects && settingsOf(world).reflections;
  }

  draw({ renderer, camera, size: { width, height }, drawWorld }: Frame): undefined {
    const scale = Math.min(1, MOST_ROWS / height);
    this.colors.setSize(Math.ceil(width * scale), Math.ceil(height * scale));
    renderer.setRenderTarget(this.colors);
    renderer.clear();
    drawWorld(camera);
    this.code.uniforms.reflectedProjection.value.copy(camera.projectionMatrix);
  }

  dispose(): void {
    this.colors.dispose();
  }
}

export const reflectionPass: RenderPass = {
  id: "reflections",
  stage: "shading",
  reads: [depthPass.id],
  create: () => new ScreenReflections(),
};
