// What a frame tells the materials that ask. A material puts these very objects among its uniforms. They are set for
// each picture and cleared after it, so that no view can be left with another's depth.
import { type Material, type Texture, Vector2, Vector4 } from "three";

/** Why a material reads the depth: to fade where it meets a solid, or to shade by what lies behind it. */
export type DepthUse = "fading" | "shading";

/** What a material may say of itself, beside three's own properties. */
export interface MaterialTraits {
  /** The view then draws the depth of all that is solid first. Such a material is left out of that depth. */
  readonly readsSceneDepth?: DepthUse | undefined;
  /** True if its look follows `SCENE_TIME`. */
  readonly isAnimated?: boolean;
  /** True if its outline or holes follow `SCENE_TIME` too, and so its shadow. */
  readonly hasAnimatedShadow?: boolean;
  /** True if it reads a vertex's place in its own mesh, which merging would lose. */
  readonly readsLocalPosition?: boolean;
}

export function traitsOf(material: Material): MaterialTraits {
  return material as MaterialTraits;
}

/** The `time` of the scene that is being drawn, in seconds. */
export const SCENE_TIME = { value: 0 };

export const SCENE_DEPTH_UNIFORMS = {
  sceneDepthMap: { value: null as Texture | null },
  /** The projection's elements 10, 14, 11 and 15, which turn a stored depth back into metres. */
  sceneDepthLens: { value: new Vector4() },
  /** One pixel of the picture, as a part of its width and height. */
  sceneDepthPixel: { value: new Vector2() },
  /** 1 for fading, and for shading, if the scene allows it and there is a depth to read. */
  sceneDepthUses: { value: new Vector2() },
};

/** For fragment shaders. All are metres along the view. With no depth to read, the scene is very far away. */
export const SCENE_DEPTH_GLSL = /* glsl */ `
  #ifndef SCENE_DEPTH
  #define SCENE_DEPTH
  uniform highp sampler2D sceneDepthMap;
  uniform vec4 sceneDepthLens;
  uniform vec2 sceneDepthPixel;
  uniform vec2 sceneDepthUses;
  const float NO_SCENE_DEPTH = 1e6;

  float metresOfDepth(float stored) {
    float clip = stored * 2.0 - 1.0;
    return (clip * sceneDepthLens.w - sceneDepthLens.y) / (clip * sceneDepthLens.z - sceneDepthLens.x);
  }

  float sceneDepthAt(vec2 place) {
    float stored = textureLod(sceneDepthMap, place, 0.0).r;
    return stored < 1.0 ? metresOfDepth(stored) : NO_SCENE_DEPTH;
  }

  float sceneDepth() {
    return sceneDepthUses.y > 0.0 ? sceneDepthAt(gl_FragCoord.xy * sceneDepthPixel) : NO_SCENE_DEPTH;
  }

  float gapBehind(float use) {
    if (use == 0.0) return NO_SCENE_DEPTH;
    return max(sceneDepthAt(gl_FragCoord.xy * sceneDepthPixel) - metresOfDepth(gl_FragCoord.z), 0.0);
  }

  float surfaceGap() { return gapBehind(sceneDepthUses.y); }
  float fadingGap() { return gapBehind(sceneDepthUses.x); }
  #endif
`;
