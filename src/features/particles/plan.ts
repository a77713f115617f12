import { own, type ResourceRecord, readValues } from "../../document/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import {
  type Effect,
  MOST_PARTICLES,
  ParticleEffect,
  Particles,
  type ParticlesValues,
  type Track,
} from "./effect.ts";
import { birthsInLoop, peakOf, type Schedule, scheduleOf } from "./schedule.ts";

export interface TrackPlan {
  readonly track: Track;
  /** Its place among the effect's tracks, the muted ones included. */
  readonly index: number;
  readonly schedule: Schedule;
}

/** All that follows from an effect's values alone. The nodes that play one effect share it. */
export interface Plan {
  readonly effect: Effect;
  /** Those that are not muted. None if the effect is refused. */
  readonly tracks: readonly TrackPlan[];
  /** Why it is not played. */
  readonly refusal: string | undefined;
  /** The most particles that it draws at once. */
  readonly peak: number;
  readonly longestLife: number;
  /** One loop or, if it plays once, the time until its last particle is gone. */
  readonly length: number;
  /** The effect's time when it starts, which is whole loops. */
  readonly headStart: number;
}

const plans = new WeakMap<ResourceRecord, Plan>();

function refuse(effect: Effect, count: number, how: string): Plan {
  const [wanted, limit] = [count, MOST_PARTICLES].map((number) => number.toLocaleString("en"));
  const refusal = `It has ${wanted} particles ${how}, and the limit is ${limit}, so it is not played. Lower a rate, a count or a lifetime.`;
  return { effect, tracks: [], refusal, peak: 0, longestLife: 0, length: effect.duration, headStart: 0 };
}

export function planEffect(effect: Effect): Plan {
  const { duration, loop, prewarm } = effect;
  const heard = effect.tracks.flatMap((track, index) => (track.muted ? [] : [{ track, index }]));
  const births = heard.reduce((sum, { track }) => sum + birthsInLoop(track, duration), 0);
  if (births > MOST_PARTICLES) return refuse(effect, births, "born in its duration");
  const tracks = heard.map((one) => ({ ...one, schedule: scheduleOf(one.track, effect) }));
  const schedules = tracks.map(({ schedule }) => schedule).filter(({ births }) => births.length > 0);
  const peak = schedules.reduce((sum, schedule) => sum + peakOf(schedule), 0);
  if (peak > MOST_PARTICLES) return refuse(effect, peak, "alive at once");
  const longestLife = Math.max(0, ...schedules.map((schedule) => schedule.longestLife));
  const ends = schedules.map((schedule) => (schedule.births.at(-1) as number) + schedule.longestLife);
  const length = loop ? duration : Math.max(duration, ...ends);
  const headStart = loop && prewarm ? Math.ceil(longestLife / duration) * duration : 0;
  return { effect, tracks, refusal: undefined, peak, longestLife, length, headStart };
}

export function planOf(record: ResourceRecord): Plan {
  const plan = plans.get(record) ?? planEffect(readValues(ParticleEffect, record));
  plans.set(record, plan);
  return plan;
}

export function particlesOf(node: SceneNode): ParticlesValues {
  return readValues(Particles, own(node.record.components, Particles.name));
}

/** Undefined if the node has no effect, while that loads, and if it is missing. */
export function planOfNode(scene: Scene, node: SceneNode): Plan | undefined {
  const { effect } = particlesOf(node);
  const record = effect && scene.resources.get(effect);
  return record?.type === ParticleEffect.name ? planOf(record) : undefined;
}
