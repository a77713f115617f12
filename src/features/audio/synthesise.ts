import { MathUtils } from "three";
import { hashToUnit } from "../../scene/index.ts";
import type { SoundEffectValues } from "./sound-effect.ts";

export const EFFECT_RATE = 44_100;
const TURN = Math.PI * 2;
const ECHO_LEVEL = 0.35;
const LONGEST_HOLD = 40;

/** By the number of whole cycles so far. Each is from −1 to 1. */
const WAVES: Record<SoundEffectValues["wave"], (phase: number) => number> = {
  sine: (phase) => Math.sin(phase * TURN),
  triangle: (phase) => 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5),
  saw: (phase) => ((phase + 0.5) % 1) * 2 - 1,
  square: (phase) => (phase % 1 < 0.5 ? 1 : -1),
  noise: (phase) => hashToUnit(Math.floor(phase * 8), 0) * 2 - 1,
};

function envelopeAt(
  time: number,
  { attack, decay, sustain, sustainLevel, release }: SoundEffectValues,
): number {
  if (time < attack) return time / attack;
  if (time < attack + decay) return MathUtils.lerp(1, sustainLevel, (time - attack) / decay);
  const fading = time - attack - decay - sustain;
  return fading <= 0 ? sustainLevel : sustainLevel * Math.max(1 - fading / release, 0) ** 2;
}

function frequencyAt(time: number, effect: SoundEffectValues): number {
  const { frequency, slide, slideChange, jump, jumpTime, repeat, vibrato, wobbleRate } = effect;
  const since = repeat > 0 ? time % repeat : time;
  const octaves =
    slide * since +
    (slideChange * since * since) / 2 +
    (since >= jumpTime ? jump / 12 : 0) +
    vibrato * Math.sin(time * wobbleRate * TURN);
  return Math.min(frequency * 2 ** octaves, EFFECT_RATE / 2);
}

function drySamples(effect: SoundEffectValues): Float32Array<ArrayBuffer> {
  const { attack, decay, sustain, release, echo, noise, tremolo, wobbleRate, crush, lowPass, volume } =
    effect;
  const samples = new Float32Array(
    Math.max(Math.round((attack + decay + sustain + release + echo) * EFFECT_RATE), 1),
  );
  const hold = 1 + Math.round(crush * LONGEST_HOLD);
  const following = lowPass > 0 ? 1 - Math.exp((-TURN * lowPass) / EFFECT_RATE) : 1;
  let [phase, held, filtered] = [0, 0, 0];
  for (let at = 0; at < samples.length; at++) {
    const time = at / EFFECT_RATE;
    if (at % hold === 0) held = WAVES[effect.wave](phase);
    filtered += (held - filtered) * following;
    const wobble = 1 - (tremolo * (1 - Math.cos(time * wobbleRate * TURN))) / 2;
    samples[at] = filtered * envelopeAt(time, effect) * wobble * volume;
    phase += (frequencyAt(time, effect) / EFFECT_RATE) * (1 + noise * (hashToUnit(at >> 5, 1) * 2 - 1));
  }
  return samples;
}

/** The same values always give the same samples. */
export function synthesise(effect: SoundEffectValues): Float32Array<ArrayBuffer> {
  const samples = drySamples(effect);
  const delay = Math.round(effect.echo * EFFECT_RATE);
  if (delay === 0) return samples;
  return samples.map((sample, at) => (sample + (samples[at - delay] ?? 0) * ECHO_LEVEL) / (1 + ECHO_LEVEL));
}

export function bufferOf(effect: SoundEffectValues): AudioBuffer {
  const samples = synthesise(effect);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: EFFECT_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}
