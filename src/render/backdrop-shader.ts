import { SHOWN_AS_LIGHT_GLSL } from "./shown-as-light.ts";

/** Colours here are sRGB as they appear on screen: the backdrop is not lit, and only a panorama is tone mapped. */
export const BACKDROP_FRAGMENT_SHADER = /* glsl */ `
  uniform mat4 cameraWorld;
  uniform vec2 halfView;
  uniform bool orthographic;
  // Turns the world so that the grid's plane is XZ.
  uniform mat3 toGrid;
  uniform vec3 colorAlongU;
  uniform vec3 colorAlongV;
  uniform float gridStrength;
  uniform float reach;
  uniform vec3 zenith;
  uniform vec3 horizon;
  uniform vec3 ground;
  uniform float exposure;
  uniform sampler2D panorama;
  uniform bool showsPanorama;
  uniform float panoramaTurn;
  uniform vec3 fogTint;
  // Where fog starts and where it hides all. Both are zero with no fog.
  uniform vec2 fogRange;
  // True in a buffer of light, which is tone mapped later.
  uniform bool asLight;
  varying vec2 vClip;
  ${SHOWN_AS_LIGHT_GLSL}

  const vec3 LINE = vec3(0.58, 0.62, 0.70);

  // Lines fade out before they are close enough together to shimmer.
  float lines(vec2 metres, vec2 pixel, float spacing) {
    vec2 cover = clamp(1.0 - abs(fract(metres / spacing + 0.5) - 0.5) * spacing / pixel, 0.0, 1.0);
    cover *= smoothstep(3.0, 14.0, spacing / pixel);
    return max(cover.x, cover.y);
  }

  vec3 withGrid(vec3 color, vec2 metres, float away, float strength) {
    vec2 pixel = fwidth(metres) + 1e-7;
    float fine = lines(metres, pixel, 1.0) * (1.0 - smoothstep(0.3, 1.0, away / (42.0 * reach)));
    float far = 1.0 - smoothstep(0.3, 1.0, away / (85.0 * reach));
    float coarse = max(lines(metres, pixel, 5.0), lines(metres, pixel, 50.0)) * far;
    color = mix(color, LINE, max(fine * 0.22, coarse * 0.42) * strength);
    vec2 onAxis = clamp(1.4 - abs(metres) / pixel, 0.0, 1.0) * far * 0.8 * strength;
    return mix(mix(color, colorAlongU, onAxis.y), colorAlongV, onAxis.x);
  }

  vec3 exposed(vec3 color) {
    if (exposure == 1.0) return color;
    return sRGBTransferOETF(vec4(sRGBTransferEOTF(vec4(color, 1.0)).rgb * exposure, 1.0)).rgb;
  }

  vec3 panoramaAlong(vec3 ray) {
    vec2 turns = vec2(atan(ray.z, ray.x) + panoramaTurn, 2.0 * asin(clamp(ray.y, -1.0, 1.0))) / 6.2831853;
    vec3 light = textureLod(panorama, vec2(fract(turns.x + 0.5), turns.y + 0.5), 0.0).rgb;
    #ifdef TONE_MAPPING
      light = toneMapping(light);
    #else
      light *= exposure;
    #endif
    return sRGBTransferOETF(vec4(light, 1.0)).rgb;
  }

  void main() {
    vec3 across = mat3(cameraWorld) * vec3(vClip * halfView, 0.0);
    vec3 origin = toGrid * (cameraWorld[3].xyz + (orthographic ? across : vec3(0.0)));
    vec3 ray = toGrid * normalize((orthographic ? vec3(0.0) : across) - cameraWorld[2].xyz);
    float along = -origin.y / (abs(ray.y) < 1e-6 ? 1e-6 : ray.y);
    vec2 metres = origin.xz + ray.xz * along;

    vec3 color = ground;
    if (!orthographic) {
      vec3 sky = mix(horizon, zenith, 1.0 - exp(-max(ray.y, 0.0) * 7.0));
      vec3 land = mix(ground, horizon, exp(min(ray.y, 0.0) * 26.0));
      color = ray.y > 0.0 ? sky : land;
    }
    color = showsPanorama && !orthographic ? panoramaAlong(ray) : exposed(color);
    float strength = orthographic ? 1.0 : step(0.0, along) * smoothstep(0.0, 0.08, abs(ray.y));
    color = withGrid(color, metres, orthographic ? 0.0 : length(metres - origin.xz), strength * gridStrength);
    if (fogRange.y > 0.0 && !orthographic) {
      float depth = along * dot(ray, -cameraWorld[2].xyz);
      // The sky has no distance, so it takes the fog only near the horizon.
      float onLand = showsPanorama ? exp(min(ray.y, 0.0) * 12.0) : smoothstep(fogRange.x, fogRange.y, abs(depth));
      color = mix(color, fogTint, ray.y < 0.0 ? onLand : exp(-ray.y * 12.0));
    }
    // Half a step of noise hides the bands of an 8-bit gradient.
    float noise = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
    gl_FragColor = sRGBTransferEOTF(vec4(color + noise / 255.0, 1.0));
    if (asLight) gl_FragColor.rgb = (showsPanorama ? gl_FragColor.rgb : shownAsLight(gl_FragColor.rgb)) / exposure;
    #include <colorspace_fragment>
  }
`;
