import { defineComponent, defineResource, field, type ValuesOf } from "../../document/index.ts";

const share = { min: 0, max: 1, step: 0.01 };

export const Fracture = defineResource({
  name: "Fracture",
  icon: "fracture",
  tint: "green",
  omitDefaults: true,
  fields: {
    pieces: field.number({ default: 12, min: 2, max: 100, integer: true, slider: true }),
    seed: field.number({
      default: 1,
      min: 0,
      max: 1e6,
      integer: true,
      tooltip: "The same seed gives the same pieces",
    }),
    grain: field.vec3({
      default: [1, 1, 1],
      min: 0.1,
      max: 10,
      step: 0.05,
      tooltip: "Pieces are longer along an axis with a higher number, as splinters are",
    }),
    clustering: field.number({ ...share, tooltip: "Makes the pieces near the focus smaller" }),
    focus: field.vec3({ default: [0.5, 0.5, 0.5], ...share, tooltip: "From 0 to 1 across the object's box" }),
    inside: field.resource({
      type: "Material",
      tooltip: "For the cut faces. With none, they have the object's own",
    }),
  },
});

export type FractureValues = ValuesOf<typeof Fracture.fields>;

export const Breakable = defineComponent({
  name: "Breakable",
  icon: "fracture",
  tint: "green",
  space: "3d",
  omitDefaults: true,
  fields: {
    fracture: field.resource({ type: Fracture.name, tooltip: "With none, it breaks into 12 even pieces" }),
    impulse: field.number({
      default: 300,
      min: 0.01,
      max: 1e9,
      step: 1,
      unit: "N·s",
      tooltip: "The hit that breaks it: 300 stops 100 kg at 3 m/s",
    }),
    scatter: field.number({
      default: 1,
      min: 0,
      max: 100,
      step: 0.05,
      unit: "m/s",
      tooltip: "How fast the pieces fly apart",
    }),
    lifetime: field.number({
      min: 0,
      max: 3600,
      step: 0.1,
      unit: "s",
      tooltip: "How long the pieces stay. At 0, for ever",
    }),
    broken: field.boolean({ tooltip: "A script or a clip turns this on to break it" }),
  },
});

/** A node emits it as it breaks, with the impulse. */
export const BROKEN_SIGNAL = "broken";
