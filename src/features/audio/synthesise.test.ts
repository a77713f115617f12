import { expect, test } from "vitest";
import { readValues } from "../../document/index.ts";
import { mutated, PRESETS } from "../sound-designer/presets.ts";
import { SoundEffect } from "./sound-effect.ts";
import { EFFECT_RATE, synthesise } from "./synthesise.ts";

const STEADY = { attack: 0, sustain: 1, release: 0, volume: 1 };
const render = (values) => synthesise(readValues(SoundEffect, { ...STEADY, ...values }));
const between = (samples, from, to) => samples.subarray(from * EFFECT_RATE, to * EFFECT_RATE);
const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const power = (samples) => samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
const cycles = (samples) => samples.filter((sample, at) => sample < 0 && samples[at - 1] >= 0).length;

test.each([
  ["sine", 1 / 2],
  ["triangle", 1 / 3],
  ["saw", 1 / 3],
  ["square", 1],
])("a %s wave has its pitch and its power", (wave, mean) => {
  const samples = render({ wave, frequency: 440 });
  expect(samples).toHaveLength(EFFECT_RATE);
  expect(cycles(samples)).toBe(440);
  expect(power(samples)).toBeCloseTo(mean, 2);
});

test("the envelope rises, falls to its level and fades, and an echo follows", () => {
  const samples = render({
    wave: "square",
    attack: 0.2,
    decay: 0.2,
    sustain: 0.2,
    sustainLevel: 0.5,
    release: 0.4,
  });
  expect([0.1, 0.2, 0.3, 0.5, 0.8, 0.999].map((time) => peak(between(samples, time, time + 0.0005)))).toEqual(
    [0.5, 1, 0.75, 0.5, 0.125, 0].map((level) => expect.closeTo(level, 2)),
  );
  const echoed = render({ sustain: 0.1, echo: 0.3 });
  expect(peak(between(echoed, 0.11, 0.29))).toBe(0);
  expect(peak(between(echoed, 0.3, 0.4)) / peak(echoed)).toBeCloseTo(0.35, 2);
});

test("slides, jumps and repeats move the pitch as far as they say", () => {
  expect(cycles(render({ frequency: 1000, slide: 1 }))).toBeCloseTo(1000 / Math.LN2, -0.5);
  expect(cycles(render({ frequency: 100, jump: 12, jumpTime: 0.5 }))).toBe(150);
  expect(cycles(render({ frequency: 100, jump: 12, jumpTime: 0.1, repeat: 0.5 }))).toBe(180);
});

test("the filter halves the power at its frequency, tremolo dips to silence and crushing holds samples", () => {
  expect(power(render({ frequency: 500, lowPass: 500 }))).toBeCloseTo(1 / 4, 2);
  expect(peak(between(render({ tremolo: 1, wobbleRate: 1 }), 0.499, 0.501))).toBeLessThan(0.001);
  expect(new Set(render({ crush: 1 }).subarray(41, 82)).size).toBe(1);
});

test.each(Object.keys(SoundEffect.fields).filter((name) => !["wave", "variation"].includes(name)))(
  "%s changes the sound, and gives only samples that a speaker can take at both its ends",
  (name) => {
    const base = { sustain: 1.2, decay: 0.05, jump: 3, vibrato: 0.1 };
    const [low, high] = ["min", "max"].map((end) =>
      render({ ...base, [name]: SoundEffect.fields[name][end] }),
    );
    expect(Buffer.from(low.buffer).equals(Buffer.from(high.buffer))).toBe(false);
    expect([low, high].every((samples) => samples.every((sample) => Math.abs(sample) <= 1))).toBe(true);
  },
);

test.each(Object.entries(PRESETS))(
  "the preset %s is heard, ends in silence and mutates within its limits",
  (_, preset) => {
    const samples = synthesise(readValues(SoundEffect, preset));
    expect(peak(samples)).toBeGreaterThan(0.15);
    expect(peak(samples.subarray(-20))).toBeLessThan(0.001);
    let values = preset;
    for (let round = 0; round < 40; round++) values = mutated(values, () => 1);
    expect(readValues(SoundEffect, values)).toMatchObject({ ...values, frequency: 4000 });
  },
);
