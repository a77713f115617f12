import { defineComponent, defineResource, field, type ValuesOf } from "../../document/index.ts";

/** Of one effect: how many may be alive at once, and how many it may emit in one loop. */
export const MOST_PARTICLES = 1_000_000;
export const MOST_TRACKS = 32;
const LONGEST_EFFECT = 600;

const seconds = { min: 0, max: LONGEST_EFFECT, step: 0.01, unit: "s", slider: false };
const metres = { min: 0, max: 1000, step: 0.01, unit: "m", slider: false };
const range = { itemNames: ["Min", "Max"] };

export const CLIP_FIELDS = {
  start: field.number(seconds),
  length: field.number({ ...seconds, default: 1 }),
  rate: field.number({
    default: 20,
    min: 0,
    max: MOST_PARTICLES,
    step: 0.2,
    unit: "/s",
    tooltip: "Particles a second",
  }),
};

export const BURST_FIELDS = {
  start: field.number(seconds),
  length: field.number({ ...seconds, tooltip: "Spreads the burst over this time. Zero is all at once" }),
  count: field.number({ default: 30, min: 0, max: MOST_PARTICLES, step: 0.2, integer: true }),
};

export const LANE_TARGETS = ["rate", "size", "speed", "lifetime", "opacity", "glow"] as const;
export const HIGHEST_LANE_VALUE = 100;
const LEVEL = [{ time: 0, value: 1 }];

const LANE_FIELDS = {
  target: field.enum({ values: LANE_TARGETS, hidden: true }),
  curve: field.curve({
    default: LEVEL,
    min: 0,
    max: HIGHEST_LANE_VALUE,
    tooltip: "A multiplier over the effect's duration",
  }),
};

const spread = field.number({
  default: 15,
  min: 0,
  max: 180,
  step: 0.5,
  unit: "°",
  tooltip: "How far from straight up a particle may set off",
});

const EMITTER_FIELDS = {
  emitter: field.variant({
    label: "Shape",
    category: "Emitter",
    variants: {
      cone: { angle: { ...spread, max: 90 }, radius: field.number({ ...metres, default: 0.1 }) },
      point: { spread },
      sphere: {
        radius: field.number({ ...metres, default: 0.5 }),
        hollow: field.boolean({ tooltip: "Emits from the surface alone" }),
      },
      box: { size: field.vec3({ ...metres, default: [1, 1, 1] }), spread },
      edge: { length: field.number({ ...metres, default: 1 }), spread },
    },
  }),
  offset: field.vec3({ step: 0.01, min: -1000, max: 1000, category: "Emitter" }),
  rotation: field.vec3({ step: 0.5, unit: "°", category: "Emitter" }),
  space: field.enum({
    values: ["world", "local"],
    category: "Emitter",
    tooltip: "World leaves particles behind when the node moves. Local takes them along",
  }),
};

const birth = { ...range, category: "At Birth" };
const BIRTH_FIELDS = {
  lifetime: field.vec2({ ...birth, default: [1, 1.5], min: 0.01, max: 120, step: 0.01, unit: "s" }),
  speed: field.vec2({ ...birth, default: [1.5, 2], min: -1000, max: 1000, step: 0.02, unit: "m/s" }),
  size: field.vec2({ ...birth, ...metres, default: [0.2, 0.3], step: 0.005 }),
  angle: field.vec2({ ...birth, min: -360, max: 360, step: 0.5, unit: "°" }),
  spin: field.vec2({ ...birth, min: -1e4, max: 1e4, step: 1, unit: "°/s" }),
};

const force = { min: 0, max: 100, step: 0.01, slider: false, category: "Forces" };
const FORCE_FIELDS = {
  gravity: field.vec3({
    ...force,
    min: -1000,
    max: 1000,
    tooltip: "An acceleration along the world's axes, in m/s². Upwards it is buoyancy, and sideways wind",
  }),
  drag: field.number({
    ...force,
    unit: "/s",
    tooltip: "At 1, a particle loses 63% of its speed each second",
  }),
  turbulence: field.number({
    ...force,
    unit: "m/s",
    tooltip: "How fast swirls carry particles off their way",
  }),
  swirlSize: field.number({ ...force, default: 1, min: 0.01, unit: "m" }),
  swirlSpeed: field.number({ ...force, default: 0.3, unit: "/s", tooltip: "How fast the swirls change" }),
};

const LIFE_FIELDS = {
  color: field.gradient({
    category: "Over Life",
    default: [
      { time: 0, color: "#ffffff" },
      { time: 1, color: "#ffffff", alpha: 0 },
    ],
  }),
  sizeOverLife: field.curve({ label: "Size", category: "Over Life", default: LEVEL, min: 0 }),
  glowOverLife: field.curve({ label: "Glow", category: "Over Life", default: LEVEL, min: 0 }),
};

export const SPRITES = ["glow", "disc", "puff", "flame", "ring", "square"] as const;

const look = { category: "Look" };
const forMeshes = { ...look, shownWhen: { field: "look", values: ["mesh"] } };
const LOOK_FIELDS = {
  look: field.enum({
    ...look,
    label: "Draw As",
    values: ["billboard", "stretched", "flat", "mesh"],
    tooltip: "A billboard faces the camera. Stretched lies along its way, and flat on the emitter's ground",
  }),
  sprite: field.enum({
    ...look,
    values: SPRITES,
    shownWhen: { field: "look", values: ["billboard", "stretched", "flat"] },
    tooltip: "The outline of a particle that has no texture",
  }),
  stretch: field.number({
    ...look,
    ...seconds,
    default: 0.05,
    step: 0.002,
    shownWhen: { field: "look", values: ["stretched"] },
    tooltip: "It is longer by the way that it goes in this time",
  }),
  mesh: field.enum({ ...forMeshes, values: ["shard", "cube", "ball"] }),
  model: field.asset({ ...forMeshes, type: "Model", tooltip: "Its geometry takes the place of Mesh" }),
  blend: field.enum({
    ...look,
    values: ["alpha", "additive", "cutout"],
    tooltip: "Additive only brightens. Cutout is solid wherever the opacity is above a half",
  }),
  glow: field.number({
    ...look,
    default: 1,
    min: 0,
    max: 1000,
    step: 0.02,
    tooltip: "Multiplies the color. Above 1 it feeds bloom",
  }),
  lit: field.boolean({ ...look, tooltip: "Takes the scene's light and shadows" }),
  softness: field.number({
    ...look,
    ...metres,
    tooltip: "Fades out within this distance of what lies behind it, if the scene has soft particles on",
  }),
};

const sheet = { category: "Texture Sheet" };
const cells = { ...sheet, default: 1, min: 1, max: 64, step: 0.05, integer: true, slider: false };
const SHEET_FIELDS = {
  texture: field.asset({ ...sheet, type: "Texture" }),
  columns: field.number(cells),
  rows: field.number(cells),
  frames: field.enum({
    ...sheet,
    values: ["life", "loop", "random"],
    tooltip: "Life plays the cells once over a particle's life. Random gives each particle one of them",
  }),
  frameRate: field.number({
    ...sheet,
    default: 12,
    min: 0,
    max: 240,
    step: 0.1,
    unit: "/s",
    shownWhen: { field: "frames", values: ["loop"] },
  }),
};

const seed = field.number({ min: 0, max: 1e9, step: 0.05, integer: true, tooltip: "Other random choices" });

export const TRACK_FIELDS = {
  name: field.string({ default: "Track" }),
  seed,
  muted: field.boolean({ hidden: true }),
  clips: field.list({ of: field.struct({ fields: CLIP_FIELDS }), maxItems: 256, hidden: true }),
  bursts: field.list({ of: field.struct({ fields: BURST_FIELDS }), maxItems: 256, hidden: true }),
  lanes: field.list({ of: field.struct({ fields: LANE_FIELDS }), maxItems: 16, hidden: true }),
  ...LOOK_FIELDS,
  ...LIFE_FIELDS,
  ...BIRTH_FIELDS,
  ...EMITTER_FIELDS,
  ...FORCE_FIELDS,
  ...SHEET_FIELDS,
};

const track = field.struct({ fields: TRACK_FIELDS });
export const DEFAULT_TRACK = track.default;

export const ParticleEffect = defineResource({
  name: "ParticleEffect",
  icon: "particles",
  omitDefaults: true,
  fields: {
    duration: field.number({ ...seconds, default: 2, min: 0.05 }),
    loop: field.boolean({ default: true }),
    prewarm: field.boolean({
      shownWhen: { field: "loop", values: [true] },
      tooltip: "Starts as if it had been playing for a while",
    }),
    seed,
    tracks: field.list({
      of: track,
      default: [{ ...DEFAULT_TRACK, clips: [{ start: 0, length: 2, rate: 20 }] }],
      maxItems: MOST_TRACKS,
      itemized: true,
      hidden: true,
    }),
  },
});

export const Particles = defineComponent({
  name: "Particles",
  icon: "particles",
  tint: "clay",
  omitDefaults: true,
  fields: {
    effect: field.resource({ type: ParticleEffect.name }),
    autoplay: field.boolean({ default: true, tooltip: "Plays when its node comes into a running scene" }),
    seed: { ...seed, label: "Node Seed", tooltip: "Makes this copy of the effect differ from the others" },
    pixelsPerMetre: field.number({
      default: 32,
      min: 0.01,
      max: 1e4,
      step: 0.2,
      label: "2D Scale",
      unit: "px",
      tooltip: "In a 2D scene, how large a metre of the effect is",
    }),
    // Only a running world sets it. It is state and not an event, so a view that opens late shows the same.
    runs: field.list({
      of: field.struct({ fields: { start: field.number(), stop: field.number({ default: -1 }) } }),
      hidden: true,
      travels: false,
    }),
  },
});

export type Effect = ValuesOf<typeof ParticleEffect.fields>;
export type Track = ValuesOf<typeof TRACK_FIELDS>;
export type Clip = ValuesOf<typeof CLIP_FIELDS>;
export type Burst = ValuesOf<typeof BURST_FIELDS>;
export type Lane = ValuesOf<typeof LANE_FIELDS>;
export type LaneTarget = Lane["target"];
export type ParticlesValues = ValuesOf<typeof Particles.fields>;
/** One playing of an effect, in the scene's time. `stop` is negative until it is stopped. */
export type Run = ParticlesValues["runs"][number];
