import { SPRITES } from "./effect.ts";

const codeOf = (name: (typeof SPRITES)[number]): number => SPRITES.indexOf(name);

/** The built-in outlines. They are worked out for each pixel, so an effect needs no file and no two puffs are alike. */
export const SPRITE_GLSL = /* glsl */ `
  uniform int particleSprite;

  float grain(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.1137, 0.0973));
    mixed += dot(mixed, mixed.yzx + 19.19);
    return fract((mixed.x + mixed.y) * mixed.z);
  }

  float mottle(vec2 at) {
    vec2 cell = floor(at), within = smoothstep(0.0, 1.0, fract(at)), unit = vec2(1.0, 0.0);
    return mix(mix(grain(cell), grain(cell + unit), within.x), mix(grain(cell + unit.yx), grain(cell + 1.0), within.x), within.y);
  }

  float billow(vec2 at) { return 0.57 * mottle(at) + 0.29 * mottle(at * 2.1 + 7.0) + 0.14 * mottle(at * 4.3 + 3.0); }

  vec4 spriteColor(vec2 at, float lived, float own) {
    float away = length(at), rim = fwidth(away);
    if (particleSprite == ${codeOf("glow")}) return vec4(1.0, 1.0, 1.0, pow(max(1.0 - away * away, 0.0), 3.0));
    if (particleSprite == ${codeOf("disc")}) return vec4(1.0, 1.0, 1.0, clamp((1.0 - away) / rim, 0.0, 1.0));
    if (particleSprite == ${codeOf("ring")}) return vec4(1.0, 1.0, 1.0, smoothstep(0.6, 0.9, away) * (1.0 - smoothstep(0.9, 1.0, away)));
    if (particleSprite == ${codeOf("puff")}) {
      float lumps = billow(at * 1.9 + own * 61.0 + lived * 0.9);
      return vec4(vec3(0.7 + 0.5 * lumps), smoothstep(0.0, 0.75, (1.0 - away) * (0.15 + 1.7 * lumps) - 0.06));
    }
    if (particleSprite == ${codeOf("flame")}) {
      float height = at.y * 0.5 + 0.5;
      vec2 rising = vec2(at.x * 3.2, at.y * 1.7 - lived * 4.0) + own * 61.0;
      float across = at.x + (mottle(vec2(own * 61.0, rising.y * 0.9)) - 0.5) * height * 1.1;
      // A drop: round below, and drawn out to a tip that the noise tears off.
      float width = 1.9 * sqrt(height) * pow(max(1.0 - height, 0.0), 1.3);
      float body = (width - abs(across)) * smoothstep(0.0, 0.25, height);
      float heat = body * 1.25 - (0.05 + 0.35 * height + 0.3 * lived) * (1.0 - billow(rising)) * 0.8;
      // Its edge is cooler, and so redder, than its heart.
      return vec4(mix(vec3(0.95, 0.45, 0.2), vec3(1.0), smoothstep(0.0, 0.45, heat)), smoothstep(0.0, 0.22, heat));
    }
    return vec4(1.0);
  }
`;
