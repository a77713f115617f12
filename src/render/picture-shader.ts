// Pictures keep their colours as files store them, and are tinted, lit and blended in sRGB, as paint programs
// and 2D engines do. Nothing is converted on the way, which is what makes the colours exact.
import { FAINTEST_SOLID_ALPHA } from "../scene/index.ts";

/** Every WebGL2 device has sixteen texture units, and the light map takes one. */
export const TEXTURES_PER_RUN = 15;

/** The attributes of an instance, four numbers each. */
export const PICTURE_ATTRIBUTES = ["acrossAndTexture", "upAndSmooth", "originAndMark", "region", "tint"];

export const PICTURE_VERTEX_SHADER = /* glsl */ `
  ${PICTURE_ATTRIBUTES.map((name) => `attribute vec4 ${name};`).join("\n")}
  uniform vec2 targetSize;
  uniform bool flatView;
  varying vec2 vTexel;
  flat varying vec4 vRegion;
  flat varying vec4 vTint;
  flat varying vec2 vSampling;

  void main() {
    vec3 across = acrossAndTexture.xyz;
    vec3 up = upAndSmooth.xyz;
    mat4 toClip = projectionMatrix * viewMatrix;
    gl_Position = toClip * vec4(originAndMark.xyz + across * position.x + up * position.y, 1.0);
    if (flatView) {
      gl_Position.z = 0.0;
      vec2 halfSize = targetSize * 0.5;
      vec2 a = abs((toClip * vec4(across, 0.0)).xy) * halfSize;
      vec2 b = abs((toClip * vec4(up, 0.0)).xy) * halfSize;
      bool upright = min(a.x, a.y) < 0.01 && min(b.x, b.y) < 0.01;
      // Corners on whole pixels give crisp edges and tiles with no seam. Rounding a little off the half keeps
      // the two sides of a sprite of odd size from going different ways.
      if (upright && min(length(a), length(b)) >= 1.0)
        gl_Position.xy = floor((gl_Position.xy + 1.0) * halfSize + 0.53) / halfSize - 1.0;
    }
    #ifdef MASK
      if (originAndMark.w == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    #endif
    vTexel = vec2(position.x, 1.0 - position.y) * region.zw;
    vRegion = region;
    vTint = tint;
    vSampling = vec2(acrossAndTexture.w, upAndSmooth.w);
  }
`;

/** GLSL can't index samplers by a variable, so this halves the range until one is left. */
function chooseTexture(first: number, count: number): string {
  if (count === 1) return `return read(textures[${first}], alongX, alongY);`;
  const half = count >> 1;
  return `if (vSampling.x < ${first + half}.0) { ${chooseTexture(first, half)} }
    else { ${chooseTexture(first + half, count - half)} }`;
}

export const PICTURE_FRAGMENT_SHADER = /* glsl */ `
  uniform sampler2D textures[${TEXTURES_PER_RUN}];
  uniform sampler2D lightMap;
  uniform bool lit;
  uniform vec2 targetSize;
  varying vec2 vTexel;
  flat varying vec4 vRegion;
  flat varying vec4 vTint;
  flat varying vec2 vSampling;

  vec4 read(sampler2D image, vec2 alongX, vec2 alongY) {
    // Both ways stay inside the region, so that nothing bleeds in from its neighbours in an atlas.
    if (vSampling.y == 0.0)
      return texelFetch(image, ivec2(vRegion.xy + clamp(floor(vTexel + 0.002), vec2(0.0), vRegion.zw - 1.0)), 0);
    float level = log2(max(max(length(alongX), length(alongY)), 1.0));
    vec2 texel = vRegion.xy + clamp(vTexel, vec2(0.5), vRegion.zw - 0.5);
    return textureLod(image, texel / vec2(textureSize(image, 0)), level);
  }

  vec4 readOwn(vec2 alongX, vec2 alongY) {
    ${chooseTexture(0, TEXTURES_PER_RUN)}
  }

  void main() {
    vec4 color = readOwn(dFdx(vTexel), dFdy(vTexel));
    #ifdef MASK
      if (color.a * 255.0 < ${FAINTEST_SOLID_ALPHA}.0 - 0.5) discard;
      gl_FragColor = vec4(1.0);
    #else
      color *= vec4(vTint.rgb, 1.0) * vTint.a;
      if (lit) {
        vec3 light = textureLod(lightMap, gl_FragCoord.xy / targetSize, 0.0).rgb;
        color.rgb = min(color.rgb * (1.0 + light), color.a);
      }
      gl_FragColor = color;
    #endif
  }
`;
