import { ParticleEffect } from "../../src/features/particles/effect.ts";
import { planOf } from "../../src/features/particles/plan.ts";

/** An inline effect, whose tracks may leave out what they like. */
export const effect = (tracks, settings = {}, id = "fx") => ({
  id,
  type: ParticleEffect.name,
  ...settings,
  tracks,
});

export const emitter = (id, more = {}, values = {}) => ({
  id,
  components: { Particles: { effect: { res: "fx" }, ...values } },
  ...more,
});

export const planFor = (track, settings) => planOf(effect([track], settings));

/** One particle at the start, which stays where it is born, in a solid colour. */
export const dot = (color, more = {}) => ({
  bursts: [{ count: 1 }],
  sprite: "square",
  color: [{ time: 0, color }],
  emitter: { type: "point", spread: 0 },
  lifetime: [100, 100],
  speed: [0, 0],
  size: [0.3, 0.3],
  ...more,
});
