import { SCENE_DEPTH_GLSL } from "../../render/index.ts";

const [OCCLUSION_TAPS, CONTACT_STEPS] = [12, 12];

/** Red is the ambient light that is left, and green the sun's. Both are noisy in a pattern of four by four pixels. */
export const OCCLUSION_SHADER = /* glsl */ `
  ${SCENE_DEPTH_GLSL}
  uniform mat4 projection;
  uniform float radius;
  uniform float strength;
  // In the view's space. Zero with no contact shadows.
  uniform vec3 toSun;
  varying vec2 vClip;

  // On a texel's middle, or a slope would seem to be stairs.
  vec3 pointAt(vec2 place) {
    place = (floor(place / sceneDepthPixel) + 0.5) * sceneDepthPixel;
    float z = -sceneDepthAt(place);
    vec2 clip = (place * 2.0 - 1.0) * (projection[2].w * z + projection[3].w);
    return vec3((clip - projection[2].xy * z - projection[3].xy) / vec2(projection[0].x, projection[1].y), z);
  }

  vec2 placeOf(vec3 point) {
    vec4 clip = projection * vec4(point, 1.0);
    return clip.xy / clip.w * 0.5 + 0.5;
  }

  // Towards whichever neighbour lies on the same surface.
  vec3 slopeAt(vec2 place, vec3 here, vec2 shift) {
    vec3 ahead = pointAt(place + shift) - here;
    vec3 behind = here - pointAt(place - shift);
    bool isLast = any(greaterThan(place + shift, vec2(1.0)));
    bool isFirst = any(lessThan(place - shift, vec2(0.0)));
    return isFirst || (!isLast && abs(ahead.z) < abs(behind.z)) ? ahead : behind;
  }

  float ambientLeft(vec2 place, vec3 here, vec3 normal, float noise) {
    vec2 reach = placeOf(here + vec3(radius, radius, 0.0)) - placeOf(here);
    reach *= min(1.0, 0.2 / reach.y);
    float covered = 0.0;
    for (int tap = 0; tap < ${OCCLUSION_TAPS}; tap++) {
      float along = (float(tap) + fract(noise * 5.0)) / ${OCCLUSION_TAPS}.0;
      float turn = float(tap) * 2.39996 + noise * 6.28318;
      vec3 to = pointAt(place + vec2(cos(turn), sin(turn)) * reach * along) - here;
      float away = length(to);
      covered += max(dot(to, normal) / (away + radius * 0.02) - 0.1, 0.0) * (1.0 - smoothstep(0.5, 1.5, away / radius));
    }
    return exp(-covered * strength * ${(5 / OCCLUSION_TAPS).toFixed(4)});
  }

  float sunLeft(vec3 here, vec3 normal, float noise) {
    if (dot(normal, toSun) <= 0.0) return 1.0;
    float pixel = 2.0 * sceneDepthPixel.y * (projection[2].w * here.z + projection[3].w) / projection[1].y;
    vec3 start = here + normal * pixel * 1.5;
    for (int tap = 0; tap < ${CONTACT_STEPS}; tap++) {
      float along = (float(tap) + noise) / ${CONTACT_STEPS}.0;
      vec3 point = start + toSun * along * 0.6;
      vec3 seen = pointAt(placeOf(point));
      float behind = seen.z - point.z;
      bool isOtherSurface = dot(seen - here, normal) > pixel;
      if (behind > 0.0 && behind < 0.25 && isOtherSurface) return mix(0.2, 1.0, smoothstep(0.6, 1.0, along));
    }
    return 1.0;
  }

  void main() {
    vec2 place = vClip * 0.5 + 0.5;
    vec3 here = pointAt(place);
    gl_FragColor = vec4(1.0);
    if (-here.z >= NO_SCENE_DEPTH) return;
    vec3 normal = normalize(cross(
      slopeAt(place, here, vec2(sceneDepthPixel.x, 0.0)),
      slopeAt(place, here, vec2(0.0, sceneDepthPixel.y))
    ));
    ivec2 cell = ivec2(gl_FragCoord.xy) % 4;
    float noise = (float((cell.x * 4 + cell.y) * 7 % 16) + 0.5) / 16.0;
    if (strength > 0.0) gl_FragColor.r = ambientLeft(place, here, normal, noise);
    gl_FragColor.g = sunLeft(here, normal, noise);
  }
`;

/** Averages one period of the noise, among the pixels of one surface. */
export const OCCLUSION_BLUR_SHADER = /* glsl */ `
  ${SCENE_DEPTH_GLSL}
  uniform sampler2D noisy;
  varying vec2 vClip;

  void main() {
    vec2 place = vClip * 0.5 + 0.5;
    vec2 texel = 1.0 / vec2(textureSize(noisy, 0));
    float depth = sceneDepthAt(place);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 16; tap++) {
      vec2 at = place + (vec2(tap % 4, tap / 4) - 2.0) * texel;
      float isNear = step(abs(sceneDepthAt(at) - depth), 0.05 + abs(depth) * 0.03);
      sum += vec3(textureLod(noisy, at, 0.0).rg, 1.0) * isNear;
    }
    gl_FragColor = vec4(sum.rg / sum.b, 0.0, 1.0);
  }
`;
