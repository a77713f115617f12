// Patches three's own materials, so that particles get fog, lights and tone mapping as everything else does. The
// motion is that of `motion.ts`. Every value of a track is a uniform, so no drag of one recompiles.
import type { WebGLProgramParametersWithUniforms } from "three";
import { SCENE_DEPTH_GLSL } from "../../render/index.ts";
import { DICE, SLIGHT_DRAG } from "./motion.ts";
import { SPRITE_GLSL } from "./sprite-shader.ts";

export const BIRTHS_IN_ROW = 1024;
export const LIFE_SAMPLES = 128;
export const TRAIL_SAMPLES = 64;
export const SHAPE_CODES = { point: 0, box: 0, edge: 0, cone: 1, sphere: 2 } as const;
export const LOOK_CODES = { billboard: 0, stretched: 1, flat: 2, mesh: 3 } as const;
export const FRAME_CODES = { life: 0, loop: 1, random: 2 } as const;

const VARYINGS = /* glsl */ `
  varying vec4 vParticleColor;
  // The place in the quad from -1 to 1, the share of its life, and a random number.
  varying vec4 vParticle;
`;

const MOTION = /* glsl */ `
  uniform highp sampler2D birthMap, lifeMap, trailMap;
  uniform int birthCount, firstBirth, emitterShape, particleLook;
  uniform uint firstLoop;
  // The effect's time since the start of firstLoop, and its duration.
  uniform vec2 effectClock;
  // The time since the trail's second sample, and between the later ones. Zero for an emitter at rest.
  uniform vec2 trailClock;
  uniform vec2 lifetimeRange, speedRange, sizeRange, angleRange, spinRange;
  uniform vec3 emitterExtent, emitterRound, particleGravity, particleSwirl;
  uniform mat4 emitterMatrix;
  uniform float particleDrag, particleStretch, particleDepth;
  uniform vec4 particleSheet, particleTint;
  uint particleSeed;

  uint scramble(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
  }

  float roll(int die) { return float(scramble(particleSeed + uint(die)) >> 8u) / 16777216.0; }
  float rollIn(vec2 range, int die) { return mix(range.x, range.y, roll(die)); }

  vec3 tilted(float cosine, float around) {
    float sine = sqrt(max(1.0 - cosine * cosine, 0.0));
    return vec3(sine * cos(around * PI2), cosine, sine * sin(around * PI2));
  }

  void launch(out vec3 place, out vec3 heading) {
    vec3 dice = vec3(roll(${DICE.place}), roll(${DICE.place + 1}), roll(${DICE.place + 2}));
    float radius = emitterRound.x, angle = emitterRound.y, hollow = emitterRound.z;
    if (emitterShape == ${SHAPE_CODES.cone}) {
      heading = tilted(cos(angle * sqrt(dice.x)), dice.y);
      place = tilted(0.0, dice.y) * sqrt(dice.x) * radius;
    } else if (emitterShape == ${SHAPE_CODES.sphere}) {
      heading = tilted(dice.x * 2.0 - 1.0, dice.y);
      place = heading * radius * max(hollow, pow(dice.z + 1e-9, 1.0 / 3.0));
    } else {
      heading = tilted(mix(1.0, cos(angle), roll(${DICE.heading})), roll(${DICE.heading + 1}));
      place = (dice - 0.5) * emitterExtent;
    }
  }

  vec2 carried(float age) {
    float slowed = particleDrag * age;
    if (slowed < ${SLIGHT_DRAG})
      return age * vec2(1.0 - slowed / 2.0 + slowed * slowed / 6.0, age * (0.5 - slowed / 6.0 + slowed * slowed / 24.0));
    float coasted = (1.0 - exp(-slowed)) / particleDrag;
    return vec2(coasted, (age - coasted) / particleDrag);
  }

  vec3 swirl(vec3 at, float phase) {
    vec3 u = at.yzy, v = at.zxx, shift = vec3(0.0, 2.1, 4.4);
    return 0.6 * sin(u - phase + shift + cos(v * 0.7 + phase)) + 0.4 * sin(v * 2.3 + u * 1.1 - 2.0 * phase + shift * 3.0);
  }

  // The emitter as it was this long ago, seen from where it is now.
  mat4 emitterBefore(float age) {
    if (trailClock.y == 0.0) return mat4(1.0);
    float along = age < trailClock.x ? age / trailClock.x : 1.0 + (age - trailClock.x) / trailClock.y;
    int row = min(int(along), ${TRAIL_SAMPLES - 2});
    mat4 matrix;
    for (int column = 0; column < 4; column++)
      matrix[column] = mix(texelFetch(trailMap, ivec2(column, row), 0), texelFetch(trailMap, ivec2(column, row + 1), 0), along - float(row));
    return matrix;
  }

  vec3 placeAt(vec3 place, vec3 velocity, mat4 before, float age) {
    vec2 way = carried(age);
    vec3 thrown = (emitterMatrix * vec4(place + velocity * way.x, 1.0)).xyz;
    vec3 fallen = particleGravity * way.y;
    thrown += swirl((thrown + fallen) * particleSwirl.y, particleSwirl.z) * particleSwirl.x * age;
    return ((before * vec4(thrown, 1.0)).xyz + fallen) * vec3(1.0, 1.0, particleDepth);
  }

  vec4 overLife(int row, float share) {
    float along = share * ${LIFE_SAMPLES - 1}.0;
    int column = min(int(along), ${LIFE_SAMPLES - 2});
    return mix(texelFetch(lifeMap, ivec2(column, row), 0), texelFetch(lifeMap, ivec2(column + 1, row), 0), along - float(column));
  }

  vec3 turned(vec3 point, vec3 axis, float angle) {
    return mix(axis * dot(axis, point), point, cos(angle)) + cross(axis, point) * sin(angle);
  }

  // A corner and its normal, from the particle's middle, in the node's space.
  void shapeParticle(float size, float angle, vec3 streak, out vec3 corner, out vec3 facing) {
    if (particleLook == ${LOOK_CODES.mesh}) {
      vec3 axis = tilted(roll(${DICE.axis}) * 2.0 - 1.0, roll(${DICE.axis + 1}));
      corner = turned(position, axis, angle) * size;
      facing = turned(normal, axis, angle);
      return;
    }
    vec2 spun = turned(position, vec3(0.0, 0.0, 1.0), angle).xy;
    if (particleLook == ${LOOK_CODES.flat} && particleDepth > 0.0) {
      corner = mat3(emitterMatrix) * vec3(spun.x, 0.0, -spun.y) * size;
      facing = emitterMatrix[1].xyz;
      return;
    }
    mat3 toView = mat3(modelViewMatrix);
    vec2 seen = spun * size * length(toView[0]);
    if (particleLook == ${LOOK_CODES.stretched}) {
      vec2 way = (toView * streak).xy;
      vec2 along = length(way) > 1e-7 ? normalize(way) : vec2(0.0, 1.0);
      spun = vec2(along.y, -along.x) * position.x + along * position.y;
      seen = spun * size * length(toView[0]) + way * position.y * sign(size);
    }
    corner = inverse(toView) * vec3(seen, 0.0);
    // Rounded, so that a lit puff has a bright side and a dark one.
    facing = transpose(toView) * vec3(spun * 1.6, 1.0);
  }

  vec2 sheetPlace(float age, float share) {
    float cells = particleSheet.x * particleSheet.y;
    float first = roll(${DICE.frame}) * cells;
    float frame = particleSheet.z == ${FRAME_CODES.life}.0 ? min(share * cells, cells - 1.0)
      : particleSheet.z == ${FRAME_CODES.loop}.0 ? age * particleSheet.w : first;
    int cell = int(frame) % int(cells), columns = int(particleSheet.x);
    return (vec2(cell % columns, cell / columns) + uv) / particleSheet.xy;
  }
`;

const EVALUATE = /* glsl */ `
  int loops = (firstBirth + gl_InstanceID) / birthCount;
  int birthIndex = firstBirth + gl_InstanceID - loops * birthCount;
  // Its time, then its lanes' size, speed and lifetime.
  vec4 birth = texelFetch(birthMap, ivec2(birthIndex % ${BIRTHS_IN_ROW}, birthIndex / ${BIRTHS_IN_ROW}), 0);
  particleSeed = scramble(uint(birthIndex) + scramble(firstLoop + uint(loops)));
  float age = max(effectClock.x - float(loops) * effectClock.y - birth.x, 0.0);
  float lifetime = rollIn(lifetimeRange, ${DICE.lifetime}) * birth.w;
  float lived = min(age / max(lifetime, 1e-6), 1.0);
  vec4 sizeAndGlow = overLife(1, lived);
  // With no size, a dead one covers no pixel.
  float size = age < lifetime ? rollIn(sizeRange, ${DICE.size}) * birth.y * sizeAndGlow.x : 0.0;
  vec3 birthplace, velocity, particleCorner, particleNormal;
  launch(birthplace, velocity);
  velocity *= rollIn(speedRange, ${DICE.speed}) * birth.z;
  mat4 before = emitterBefore(age);
  vec3 particleMiddle = placeAt(birthplace, velocity, before, age);
  vec3 streak = vec3(0.0);
  if (particleLook == ${LOOK_CODES.stretched})
    streak = (placeAt(birthplace, velocity, before, age + 0.01) - particleMiddle) * 100.0 * particleStretch;
  float angle = rollIn(angleRange, ${DICE.angle}) + rollIn(spinRange, ${DICE.spin}) * age;
  shapeParticle(size, angle, streak, particleCorner, particleNormal);
  vParticleColor = overLife(0, lived) * particleTint * vec4(vec3(sizeAndGlow.y), 1.0);
  vParticle = vec4(position.xy * 2.0, lived, roll(${DICE.frame}));
`;

const SHADE = /* glsl */ `
  diffuseColor *= vParticleColor * spriteColor(vParticle.xy, vParticle.z, vParticle.w);
  if (particleSoftness > 0.0) diffuseColor.a *= smoothstep(0.0, particleSoftness, fadingGap());
  diffuseColor.a = min(diffuseColor.a, 1.0);
  if (diffuseColor.a < particleCutoff) discard;
`;

/** Added light fades in fog. Mixed with the fog's colour, it would show as a bright square. */
const FOG = /* glsl */ `
  vec3 unfogged = gl_FragColor.rgb;
  #include <fog_fragment>
  #ifdef USE_FOG
    if (particleAdds) gl_FragColor = vec4(unfogged, gl_FragColor.a * (1.0 - fogFactor));
  #endif
`;

function after(source: string, chunk: string, code: string): string {
  return source.replace(`#include <${chunk}>`, `#include <${chunk}>\n${code}`);
}

export function patchForParticles(shader: WebGLProgramParametersWithUniforms): void {
  let vertex = after(shader.vertexShader, "common", VARYINGS + MOTION);
  vertex = after(
    vertex,
    "uv_vertex",
    `${EVALUATE}\n#ifdef USE_MAP\nvMapUv = sheetPlace(age, lived);\n#endif`,
  );
  vertex = after(vertex, "beginnormal_vertex", "objectNormal = particleNormal;");
  shader.vertexShader = after(vertex, "begin_vertex", "transformed = particleMiddle + particleCorner;");
  const declared = "uniform float particleSoftness, particleCutoff;\nuniform bool particleAdds;";
  const fragment = after(
    shader.fragmentShader,
    "common",
    VARYINGS + declared + SCENE_DEPTH_GLSL + SPRITE_GLSL,
  );
  shader.fragmentShader = after(fragment, "color_fragment", SHADE).replace("#include <fog_fragment>", FOG);
}
