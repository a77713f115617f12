// Where a particle is, as a formula of its number and age. `particle-shader.ts` is the same, step for step, for the
// GPU. This one frames and culls effects, and is what the tests hold the drawn pixels against.
import { Box3, Euler, MathUtils, Matrix4, Vector3 } from "three";
import { sampleCurve, type Vec2 } from "../../document/index.ts";
import type { Track } from "./effect.ts";
import type { Plan, TrackPlan } from "./plan.ts";
import { lanePeak, laneValue } from "./schedule.ts";

/** Which of a particle's random numbers decides what. Three in a row begin at `place` and at `axis`. */
export const DICE = {
  lifetime: 0,
  speed: 1,
  size: 2,
  angle: 3,
  spin: 4,
  frame: 5,
  place: 6,
  heading: 9,
  axis: 11,
};
/** Below this much drag times age, the exact formula loses its digits in 32 bits, and its series takes over. */
export const SLIGHT_DRAG = 0.05;

const TURN = Math.PI * 2;

/** The PCG hash, which needs only 32-bit integers. */
export function scramble(value: number): number {
  const state = (Math.imul(value, 747796405) + 2891336453) >>> 0;
  const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
  return ((word >>> 22) ^ word) >>> 0;
}

export function seedOf({ effect }: Plan, track: Track, nodeSeed: number): number {
  return scramble(track.seed + scramble(effect.seed + scramble(nodeSeed)));
}

export function emitterMatrix({ offset, rotation }: Track): Matrix4 {
  const [x, y, z] = rotation.map(MathUtils.degToRad);
  return new Matrix4().makeRotationFromEuler(new Euler(x, y, z, "YXZ")).setPosition(...offset);
}

/** How far the swirls have turned. It is kept small, so that the GPU has it exactly after any time. */
export function swirlPhase({ swirlSpeed }: Track, time: number): number {
  return ((time * swirlSpeed) % 1) * TURN;
}

function tilted(cosine: number, around: number): Vector3 {
  const sine = Math.sqrt(Math.max(1 - cosine * cosine, 0));
  return new Vector3(sine * Math.cos(around * TURN), cosine, sine * Math.sin(around * TURN));
}

function launch({ emitter }: Track, roll: (die: number) => number): [place: Vector3, heading: Vector3] {
  const [a, b, c] = [roll(DICE.place), roll(DICE.place + 1), roll(DICE.place + 2)];
  if (emitter.type === "cone") {
    const out = Math.sqrt(a);
    const heading = tilted(Math.cos(MathUtils.degToRad(emitter.angle) * out), b);
    return [tilted(0, b).multiplyScalar(out * emitter.radius), heading];
  }
  if (emitter.type === "sphere") {
    const heading = tilted(a * 2 - 1, b);
    return [heading.clone().multiplyScalar(emitter.radius * (emitter.hollow ? 1 : Math.cbrt(c))), heading];
  }
  const lowest = Math.cos(MathUtils.degToRad(emitter.spread));
  const heading = tilted(MathUtils.lerp(1, lowest, roll(DICE.heading)), roll(DICE.heading + 1));
  return [new Vector3(a - 0.5, b - 0.5, c - 0.5).multiply(extentOf(emitter)), heading];
}

/** A point and an edge are boxes with no room along three axes, or two. */
export function extentOf(emitter: Track["emitter"]): Vector3 {
  if (emitter.type === "box") return new Vector3(...emitter.size);
  return new Vector3(emitter.type === "edge" ? emitter.length : 0, 0, 0);
}

/** How far a unit of first speed, and a unit of gravity, have carried a particle. */
function carried(drag: number, age: number): Vec2 {
  const slowed = drag * age;
  if (slowed < SLIGHT_DRAG)
    return [age * (1 - slowed / 2 + slowed ** 2 / 6), age * age * (1 / 2 - slowed / 6 + slowed ** 2 / 24)];
  const coasted = (1 - Math.exp(-slowed)) / drag;
  return [coasted, (age - coasted) / drag];
}

/** No component depends on its own axis, so the flow neither bunches particles nor thins them. Each is within ±1. */
function swirl({ x, y, z }: Vector3, phase: number): Vector3 {
  const wave = (u: number, v: number, shift: number): number =>
    0.6 * Math.sin(u - phase + shift + Math.cos(v * 0.7 + phase)) +
    0.4 * Math.sin(v * 2.3 + u * 1.1 - 2 * phase + shift * 3);
  return new Vector3(wave(y, z, 0), wave(z, x, 2.1), wave(y, x, 4.4));
}

export interface Particle {
  readonly position: Vector3;
  readonly size: number;
  readonly age: number;
  readonly lifetime: number;
}

/** A particle at a time of the effect, for an emitter that is upright and at rest. Undefined unless it is alive. */
export function particleAt(
  { track, schedule: { births, duration } }: TrackPlan,
  seed: number,
  number: number,
  time: number,
): Particle | undefined {
  const [loops, index] = [Math.floor(number / births.length), number % births.length];
  const birth = births[index] as number;
  const own = scramble(index + scramble(loops + seed));
  const roll = (die: number): number => (scramble(own + die) >>> 8) / 2 ** 24;
  const chosen = (name: "lifetime" | "speed" | "size"): number =>
    MathUtils.lerp(...track[name], roll(DICE[name])) * laneValue(track, name, birth / duration);
  const [age, lifetime] = [time - loops * duration - birth, chosen("lifetime")];
  if (age < 0 || age >= lifetime) return undefined;
  const [place, heading] = launch(track, roll);
  const [coasted, fallen] = carried(track.drag, age);
  const position = place
    .addScaledVector(heading, chosen("speed") * coasted)
    .applyMatrix4(emitterMatrix(track))
    .addScaledVector(new Vector3(...track.gravity), fallen);
  const flow = swirl(position.clone().multiplyScalar(Math.PI / track.swirlSize), swirlPhase(track, time));
  position.addScaledVector(flow, track.turbulence * age);
  return { position, age, lifetime, size: chosen("size") * sampleCurve(track.sizeOverLife, age / lifetime) };
}

/** No particle's middle gets further from the node, however that is turned, and none is larger than `size`. */
export function reachOf({ track, schedule }: TrackPlan): { distance: number; size: number } {
  const { emitter } = track;
  const life = schedule.longestLife;
  const [coasted, fallen] = carried(track.drag, life);
  const speed = Math.max(...track.speed.map(Math.abs)) * lanePeak(track, "speed");
  const pull = Math.hypot(...track.gravity);
  const start =
    Math.hypot(...track.offset) + ("radius" in emitter ? emitter.radius : extentOf(emitter).length() / 2);
  const swirled = track.turbulence * life * Math.sqrt(3);
  const growth = track.sizeOverLife.reduce((most, { value }) => Math.max(most, value), 0);
  const stretched = track.look === "stretched" ? track.stretch * (speed + pull * life + swirled) : 0;
  return {
    distance: start + speed * coasted + pull * fallen + swirled + stretched,
    size: Math.max(...track.size) * lanePeak(track, "size") * growth,
  };
}

/** Where most of an effect is, from a sample of its particles. For pointing a camera at it. */
export function roughBounds(plan: Plan): Box3 {
  const bounds = new Box3().expandByPoint(new Vector3());
  for (const one of plan.tracks) {
    const { births, longestLife } = one.schedule;
    for (let sample = 0; sample < 64 && births.length > 0; sample++) {
      const number = Math.floor((sample / 64) * births.length);
      const time = (births[number] as number) + (longestLife * ((sample % 8) + 0.5)) / 12;
      const particle = particleAt(one, seedOf(plan, one.track, 0), number, time);
      if (particle)
        bounds.union(new Box3().expandByPoint(particle.position).expandByScalar(particle.size / 2));
    }
  }
  return bounds;
}
