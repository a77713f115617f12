import { defineResource, field, type ValuesOf } from "../../document/index.ts";

const share = { min: 0, max: 1, step: 0.01, slider: true };
const seconds = (max: number, category: string) => ({
  min: 0,
  max,
  step: 0.002,
  unit: "s",
  slider: true,
  category,
});
const hertz = (min: number, max: number, category: string) => ({
  min,
  max,
  step: 1,
  unit: "Hz",
  slider: true,
  category,
});

/** A short sound that is worked out from a few numbers, and needs no file of samples. */
export const SoundEffect = defineResource({
  name: "SoundEffect",
  icon: "speaker",
  tint: "prefab",
  omitDefaults: true,
  fields: {
    wave: field.enum({ values: ["sine", "triangle", "saw", "square", "noise"] }),
    frequency: field.number({ default: 440, min: 20, max: 4000, step: 1, unit: "Hz", slider: true }),
    volume: field.number({ default: 0.5, ...share }),
    variation: field.number({
      ...share,
      max: 0.5,
      tooltip: "How much its pitch differs each time that a game plays it",
    }),
    attack: field.number({
      default: 0.005,
      ...seconds(2, "Envelope"),
      tooltip: "The time to rise to its full volume",
    }),
    decay: field.number({
      ...seconds(2, "Envelope"),
      tooltip: "The time to fall from there to the sustain level",
    }),
    sustain: field.number({ default: 0.05, ...seconds(3, "Envelope") }),
    sustainLevel: field.number({ default: 1, ...share, category: "Envelope" }),
    release: field.number({ default: 0.2, ...seconds(3, "Envelope"), tooltip: "The time to fade out" }),
    slide: field.number({
      min: -20,
      max: 20,
      step: 0.05,
      slider: true,
      category: "Pitch",
      tooltip: "Octaves a second",
    }),
    slideChange: field.number({
      min: -50,
      max: 50,
      step: 0.1,
      slider: true,
      category: "Pitch",
      tooltip: "What the slide gains each second",
    }),
    jump: field.number({
      min: -24,
      max: 24,
      step: 0.1,
      slider: true,
      category: "Pitch",
      tooltip: "A sudden change, in semitones",
    }),
    jumpTime: field.number({ default: 0.06, ...seconds(1, "Pitch") }),
    repeat: field.number({
      ...seconds(1, "Pitch"),
      tooltip: "The slide and the jump start again this often. At 0, never",
    }),
    vibrato: field.number({ ...share, category: "Wobble", tooltip: "Wobbles the pitch" }),
    tremolo: field.number({ ...share, category: "Wobble", tooltip: "Wobbles the volume" }),
    wobbleRate: field.number({ default: 10, ...hertz(0, 100, "Wobble") }),
    noise: field.number({ ...share, category: "Texture", tooltip: "Roughens the pitch" }),
    crush: field.number({ ...share, category: "Texture", tooltip: "Holds samples, as an old console does" }),
    lowPass: field.number({
      ...hertz(0, 10_000, "Texture"),
      tooltip: "Muffles all above this. At 0 it is off",
    }),
    echo: field.number({ ...seconds(0.5, "Texture"), tooltip: "The delay of one echo. At 0 there is none" }),
  },
});

export type SoundEffectValues = ValuesOf<typeof SoundEffect.fields>;
