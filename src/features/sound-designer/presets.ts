import { MathUtils } from "three";
import type { JsonObject } from "../../document/index.ts";
import { SoundEffect, type SoundEffectValues } from "../audio/schema.ts";

export const PRESETS = {
  pickup: {
    wave: "square",
    frequency: 988,
    volume: 0.25,
    sustain: 0.07,
    release: 0.25,
    jump: 5,
    jumpTime: 0.07,
  },
  jump: {
    wave: "square",
    frequency: 260,
    volume: 0.25,
    sustain: 0.06,
    release: 0.16,
    slide: 6,
    lowPass: 3500,
  },
  laser: {
    wave: "saw",
    frequency: 1500,
    volume: 0.3,
    sustain: 0.05,
    release: 0.2,
    slide: -12,
    variation: 0.05,
  },
  hit: { wave: "saw", frequency: 240, sustain: 0.02, release: 0.14, slide: -10, noise: 0.8, variation: 0.1 },
  explosion: {
    ...{ wave: "noise", frequency: 180, volume: 0.8, decay: 0.12, sustainLevel: 0.6, release: 0.9 },
    ...{ slide: -2, lowPass: 1800, variation: 0.1 },
  },
  powerUp: {
    wave: "triangle",
    frequency: 392,
    sustain: 0.35,
    release: 0.3,
    slide: 7,
    repeat: 0.12,
    jump: 4,
    echo: 0.09,
  },
  blip: { wave: "triangle", frequency: 740, sustain: 0.03, release: 0.05 },
  alarm: {
    wave: "square",
    frequency: 620,
    volume: 0.2,
    sustain: 0.9,
    release: 0.1,
    vibrato: 0.25,
    wobbleRate: 4,
    lowPass: 2500,
  },
} satisfies Record<string, Partial<SoundEffectValues>>;

export type PresetName = keyof typeof PRESETS;

/** Moves each number that is set a little, and leaves the volume and what is off alone. */
export function mutated(stored: JsonObject, random: () => number): JsonObject {
  const entries = Object.entries(stored).map(([name, value]) => {
    const { min = -Infinity, max = Infinity } = SoundEffect.fields[name as keyof SoundEffectValues] ?? {};
    if (typeof value !== "number" || name === "volume") return [name, value];
    return [name, MathUtils.clamp(Number((value * 1.3 ** (random() * 2 - 1)).toPrecision(3)), min, max)];
  });
  return Object.fromEntries(entries);
}
