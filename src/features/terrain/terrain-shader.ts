import type { WebGLProgramParametersWithUniforms } from "three";
import { MOST_LAYERS } from "./component.ts";
import { MORPH_RANGE, PATCH_CELLS } from "./detail-levels.ts";

export const PATCH_ATTRIBUTE = "terrainPatch";

const SHARED = /* glsl */ `
  uniform vec2 terrainCells;
  uniform sampler2D terrainSurface;
  varying vec2 vSample;
  varying vec3 vGround;
  vec2 sampleUv(vec2 place) { return (place + 0.5) / (terrainCells + 1.0); }
  vec3 groundNormal(vec2 place) { return normalize(texture(terrainSurface, sampleUv(place)).xyz * 255.0 - 127.0); }
`;

const VERTEX_HEAD = /* glsl */ `
  uniform highp sampler2D terrainHeights;
  uniform vec2 terrainCell;
  uniform vec3 terrainEye;
  attribute vec3 ${PATCH_ATTRIBUTE};
  vec3 groundPoint(vec2 vertex) {
    vec2 place = min(${PATCH_ATTRIBUTE}.xy + vertex * ${PATCH_ATTRIBUTE}.z, terrainCells);
    uvec4 bytes = uvec4(texelFetch(terrainHeights, ivec2(place), 0) * 255.0 + 0.5);
    return vec3(place.x, uintBitsToFloat(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24), place.y);
  }
`;

const VERTEX_START = /* glsl */ `
  vec2 toEye = abs(${PATCH_ATTRIBUTE}.xy + position.xz * ${PATCH_ATTRIBUTE}.z - terrainEye.xz);
  float sides = max(max(toEye.x, toEye.y), terrainEye.y) / (${PATCH_ATTRIBUTE}.z * ${PATCH_CELLS}.0);
  float morph = clamp((sides - ${MORPH_RANGE[0]}.0) / ${MORPH_RANGE[1] - MORPH_RANGE[0]}.0, 0.0, 1.0);
  vec3 fine = groundPoint(position.xz);
  vec3 coarse = groundPoint(position.xz - mod(position.xz, 2.0));
  // Spelled out, as mix() may round an end to something other than the neighbour's vertex.
  vec3 onGrid = morph >= 1.0 ? coarse : fine + (coarse - fine) * morph;
  vSample = onGrid.xz;
  vGround = vec3((onGrid.x - terrainCells.x * 0.5) * terrainCell.x, onGrid.y, (onGrid.z - terrainCells.y * 0.5) * terrainCell.y);
`;

const FRAGMENT_START = /* glsl */ `
  float solidity = texelFetch(terrainSurface, ivec2(clamp(vSample, vec2(0.0), terrainCells - 0.5)), 0).a;
  if (solidity < 0.25) discard;
`;

const LAYERS_HEAD = /* glsl */ `
  uniform mat3 normalMatrix;
  uniform sampler2D terrainWeights[2];
  uniform highp sampler2DArray layerImages;
  uniform int layerCount;
  // Red, green, blue and roughness.
  uniform vec4 layerLooks[${MOST_LAYERS}];
  // The place of the image, or -1, and its repeats in a metre.
  uniform vec2 layerMaps[${MOST_LAYERS}];

  float speckle(vec2 corner) {
    uvec2 mixed = uvec2(ivec2(corner)) * uvec2(1597334673u, 3812015801u);
    return float((mixed.x ^ mixed.y) * 1597334673u) / 4294967296.0;
  }
  float mottle(vec2 place) {
    vec2 corner = floor(place);
    vec2 share = smoothstep(0.0, 1.0, place - corner);
    float north = mix(speckle(corner), speckle(corner + vec2(1, 0)), share.x);
    float south = mix(speckle(corner + vec2(0, 1)), speckle(corner + 1.0), share.x);
    // It fades before it would shimmer.
    return (mix(north, south, share.y) - 0.5) * (1.0 - smoothstep(0.3, 0.9, length(fwidth(place))));
  }
  // Level ground takes one sample. Cliffs take one for each axis that they face.
  vec3 triplanar(vec2 map, vec3 facing, vec3 alongX, vec3 alongY) {
    vec3 place = vGround * vec3(1.0, -1.0, 1.0) * map.y;
    vec3 x = alongX * map.y;
    vec3 y = alongY * map.y;
    vec3 color = vec3(0.0);
    if (facing.y > 0.0) color += facing.y * textureGrad(layerImages, vec3(place.xz, map.x), x.xz, y.xz).rgb;
    if (facing.x > 0.0) color += facing.x * textureGrad(layerImages, vec3(place.zy, map.x), x.zy, y.zy).rgb;
    if (facing.z > 0.0) color += facing.z * textureGrad(layerImages, vec3(place.xy, map.x), x.xy, y.xy).rgb;
    return color;
  }
`;

const LAYERS = /* glsl */ `
  vec3 upward = groundNormal(vSample);
  vec3 facing = max(abs(upward) - 0.45, 0.0);
  facing /= facing.x + facing.y + facing.z;
  vec3 alongX = dFdx(vGround);
  vec3 alongY = dFdy(vGround);
  vec4 firstWeights = texture(terrainWeights[0], sampleUv(vSample));
  vec4 lastWeights = texture(terrainWeights[1], sampleUv(vSample));
  vec2 flatPlace = mat2(0.8, 0.6, -0.6, 0.8) * (vGround.xz + vGround.y * 0.7);
  float plain = 1.0 + 0.16 * mottle(flatPlace * 0.13) + 0.12 * mottle(flatPlace.yx * 1.3);
  vec4 mixedLook = vec4(0.0);
  float left = 1.0;
  for (int layer = layerCount - 1; layer >= 0; layer--) {
    float share = layer == 0 ? max(left, 0.0) : layer <= 4 ? firstWeights[(layer - 1) & 3] : lastWeights[(layer - 1) & 3];
    left -= share;
    if (share < 0.002) continue;
    vec3 image = layerMaps[layer].x < 0.0 ? vec3(plain) : triplanar(layerMaps[layer], facing, alongX, alongY);
    mixedLook += share * layerLooks[layer] * vec4(image, 1.0);
  }
  diffuseColor.rgb *= solidity < 0.75 ? vec3(1.0, 0.03, 0.58) : mixedLook.rgb;
`;

const MAIN = /void main\(\) \{/;

/** Gives any of three's materials the terrain's shape and holes. */
export function shapeAsTerrain(shader: WebGLProgramParametersWithUniforms): void {
  shader.vertexShader = shader.vertexShader
    .replace(MAIN, `${SHARED}${VERTEX_HEAD}$&${VERTEX_START}`)
    .replace("#include <beginnormal_vertex>", "vec3 objectNormal = groundNormal(vSample);")
    .replace("#include <begin_vertex>", "vec3 transformed = vGround;");
  shader.fragmentShader = shader.fragmentShader.replace(MAIN, `${SHARED}$&${FRAGMENT_START}`);
}

/** Follows `shapeAsTerrain` on the standard material. Normals come from the texture, so far hills keep their relief. */
export function dressInLayers(shader: WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader
    .replace(MAIN, `${LAYERS_HEAD}$&`)
    .replace("#include <color_fragment>", LAYERS)
    .replace("#include <roughnessmap_fragment>", "float roughnessFactor = mixedLook.a;")
    .replace(
      "#include <normal_fragment_begin>",
      "$&\nnormal = nonPerturbedNormal = normalize(normalMatrix * upward);",
    );
}
