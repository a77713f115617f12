import { componentTypes, defineComponent, field, NODE_TYPE, type ValuesOf } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

const whenOn = (name: string) => ({ shownWhen: { field: name, values: [true] } }) as const;

const TONE_MAPPINGS = ["neutral", "filmic", "agx", "reinhard", "linear"] as const;

/** A scene without one is drawn as with all of its defaults. */
export const Rendering = defineComponent({
  name: "Rendering",
  icon: "rendering",
  tint: "amber",
  space: "3d",
  singleton: true,
  omitDefaults: true,
  fields: {
    cascades: field.boolean({
      category: "Shadows",
      tooltip:
        "Spreads the sun's shadows along the view, for a large level. Off, they lie around what is looked at",
    }),
    shadowDistance: field.number({
      default: 120,
      min: 5,
      max: 5000,
      step: 0.5,
      unit: "m",
      label: "Distance",
      category: "Shadows",
      tooltip: "Where the sun's shadows end. Less is sharper",
      ...whenOn("cascades"),
    }),
    lampShadows: field.boolean({
      label: "Lamps",
      category: "Shadows",
      tooltip: "The six point and spot lights that matter most to the view cast shadows",
    }),
    contactShadows: field.boolean({
      label: "Contact",
      category: "Shadows",
      tooltip: "Adds the sun's short shadows that its map is too coarse for",
    }),
    ambientOcclusion: field.boolean({
      label: "Enabled",
      category: "Ambient Occlusion",
      tooltip: "Darkens the ambient light in corners and under things",
    }),
    occlusionRadius: field.number({
      default: 0.8,
      min: 0.05,
      max: 10,
      step: 0.01,
      unit: "m",
      label: "Radius",
      category: "Ambient Occlusion",
      ...whenOn("ambientOcclusion"),
    }),
    occlusionStrength: field.number({
      default: 1,
      min: 0,
      max: 4,
      step: 0.01,
      label: "Strength",
      category: "Ambient Occlusion",
      ...whenOn("ambientOcclusion"),
    }),
    reflections: field.boolean({
      category: "Depth Effects",
      tooltip: "Smooth surfaces mirror what is on the screen. For the rest, add a Reflection Probe",
    }),
    softParticles: field.boolean({
      default: true,
      category: "Depth Effects",
      tooltip: "Particles with a softness fade where they meet a surface",
    }),
    foam: field.boolean({
      default: true,
      category: "Depth Effects",
      tooltip: "Shaders see how far the scene lies behind them, as water does for its foam",
    }),
    bloom: field.boolean({
      label: "Enabled",
      category: "Bloom",
      tooltip: "What is very bright glows over its surroundings",
    }),
    bloomStrength: field.number({
      default: 0.3,
      min: 0,
      max: 3,
      step: 0.005,
      label: "Strength",
      category: "Bloom",
      ...whenOn("bloom"),
    }),
    bloomThreshold: field.number({
      default: 1.2,
      min: 0,
      max: 10,
      step: 0.01,
      label: "Threshold",
      category: "Bloom",
      tooltip: "The brightness from which light glows. A white surface in the sun is about 1",
      ...whenOn("bloom"),
    }),
    bloomSpread: field.number({
      default: 0.4,
      min: 0,
      max: 1,
      step: 0.005,
      label: "Spread",
      category: "Bloom",
      ...whenOn("bloom"),
    }),
    toneMapping: field.enum({
      values: TONE_MAPPINGS,
      label: "Tone Map",
      category: "Picture",
      tooltip: "How light becomes the screen's colors. Neutral keeps a material's color as it was picked",
    }),
    antialiasing: field.enum({
      values: ["multisample", "fast", "none"],
      label: "Anti-aliasing",
      category: "Picture",
      tooltip: "Multisample is the sharpest. Fast is FXAA, which also smooths the edges inside a surface",
    }),
  },
});

export type RenderingValues = ValuesOf<typeof Rendering.fields>;

/** Takes a picture all round from the middle of its box, which surfaces inside its box then reflect. */
export const ReflectionProbe = defineComponent({
  name: "ReflectionProbe",
  icon: "reflection-probe",
  tint: "amber",
  space: "3d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    size: field.vec3({
      default: [10, 4, 10],
      min: 0.01,
      max: 1e5,
      step: 0.05,
      unit: "m",
      tooltip: "The box on the node in which it is reflected. Fit it to the room's walls",
    }),
    fade: field.number({
      default: 0.5,
      min: 0.01,
      max: 100,
      step: 0.01,
      unit: "m",
      slider: false,
      tooltip: "How far beyond the box it fades out",
    }),
    fitsBox: field.boolean({
      default: true,
      label: "Fit to Box",
      tooltip: "Reflections line up with the box's sides, as in a room. Off, they seem far away",
    }),
    live: field.boolean({
      tooltip: "Takes its picture again while the game runs, at the cost of six more views",
    }),
  },
});

export const renderingSchema = definePlugin({
  id: "rendering/schema",
  activate: (context) => context.add(componentTypes, Rendering, ReflectionProbe),
});
