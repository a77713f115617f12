import type { Curve, Gradient } from "../../document/index.ts";
import { type Burst, type Clip, DEFAULT_TRACK, type Effect, type Track } from "./effect.ts";

const curve = (...keys: [time: number, value: number][]): Curve =>
  keys.map(([time, value]) => ({ time, value }));
const gradient = (...stops: [time: number, color: string, alpha: number][]): Gradient =>
  stops.map(([time, color, alpha]) => ({ time, color, ...(alpha < 1 && { alpha }) }));
const steady = (length: number, rate: number): Clip[] => [{ start: 0, length, rate }];
const burst = (start: number, count: number, length = 0): Burst => ({ start, length, count });

function effect(settings: Partial<Effect>, ...tracks: Partial<Track>[]): Effect {
  const filled = tracks.map((track, seed) => ({ ...DEFAULT_TRACK, seed, ...track }));
  return { duration: 2, loop: true, prewarm: false, seed: 0, ...settings, tracks: filled };
}

const ANY_ANGLE = [-180, 180] as const;

const SMOKE: Partial<Track> = {
  name: "Smoke",
  clips: steady(4, 7),
  sprite: "puff",
  lit: true,
  softness: 0.4,
  color: gradient([0, "#5c534c", 0], [0.18, "#6b6663", 0.42], [0.55, "#85858a", 0.28], [1, "#a4a7ad", 0]),
  sizeOverLife: curve([0, 0.3], [0.35, 0.65], [1, 1.2]),
  lifetime: [2.8, 3.8],
  speed: [0.7, 1],
  size: [1.1, 1.5],
  angle: ANY_ANGLE,
  spin: [-25, 25],
  emitter: { type: "cone", angle: 8, radius: 0.15 },
  gravity: [0.1, 0.3, 0],
  drag: 0.5,
  turbulence: 0.09,
  swirlSize: 1.4,
  swirlSpeed: 0.15,
};

const SPARKS: Partial<Track> = {
  name: "Sparks",
  look: "stretched",
  stretch: 0.035,
  glow: 2.6,
  color: gradient([0, "#ffbe50", 1], [0.4, "#ff7d1a", 1], [1, "#d9300a", 0]),
  glowOverLife: curve([0, 1], [1, 0.5]),
  lifetime: [0.4, 0.9],
  speed: [2.5, 6],
  size: [0.03, 0.05],
  gravity: [0, -9.81, 0],
  drag: 1,
};

const CAMPFIRE = effect(
  { duration: 4, prewarm: true },
  { ...SMOKE, clips: steady(4, 5), offset: [0, 0.7, 0] },
  {
    name: "Glow",
    clips: steady(4, 4),
    blend: "additive",
    softness: 0.5,
    color: gradient([0, "#ff5a14", 0], [0.5, "#ff7a1a", 0.11], [1, "#ff4a10", 0]),
    lifetime: [0.7, 1],
    speed: [0, 0.1],
    size: [1.8, 2.3],
    offset: [0, 0.4, 0],
  },
  {
    name: "Flames",
    clips: steady(4, 34),
    lanes: [
      { target: "size", curve: curve([0, 1], [0.2, 1.15], [0.4, 0.9], [0.65, 1.2], [0.85, 0.92], [1, 1]) },
    ],
    sprite: "flame",
    glow: 1.35,
    softness: 0.12,
    color: gradient([0, "#ffb640", 0], [0.15, "#ffa82e", 0.9], [0.55, "#ff7c14", 0.85], [1, "#c22a08", 0]),
    sizeOverLife: curve([0, 0.65], [0.3, 1], [1, 0.45]),
    lifetime: [0.6, 0.95],
    speed: [0.2, 0.5],
    size: [0.6, 1],
    angle: [-10, 10],
    emitter: { type: "cone", angle: 0, radius: 0.27 },
    offset: [0, 0.27, 0],
    gravity: [0.05, 1.3, 0],
    turbulence: 0.12,
    swirlSize: 0.5,
    swirlSpeed: 0.9,
  },
  {
    name: "Heart",
    clips: steady(4, 14),
    sprite: "flame",
    blend: "additive",
    glow: 1.3,
    softness: 0.12,
    color: gradient([0, "#ffd76a", 0], [0.25, "#ffb93c", 0.45], [1, "#ff8a1e", 0]),
    sizeOverLife: curve([0, 0.7], [0.3, 1], [1, 0.6]),
    lifetime: [0.45, 0.65],
    speed: [0.15, 0.35],
    size: [0.45, 0.7],
    emitter: { type: "cone", angle: 0, radius: 0.17 },
    offset: [0, 0.2, 0],
    gravity: [0, 1.1, 0],
  },
  {
    ...SPARKS,
    name: "Embers",
    clips: steady(4, 9),
    bursts: [burst(1.2, 10, 0.1), burst(3.1, 6)],
    lifetime: [1.2, 2.4],
    speed: [0.8, 2],
    size: [0.025, 0.05],
    emitter: { type: "cone", angle: 22, radius: 0.2 },
    offset: [0, 0.3, 0],
    gravity: [0.15, 0.7, 0],
    turbulence: 0.22,
    swirlSize: 0.7,
    swirlSpeed: 0.4,
  },
);

const BLAST = { type: "sphere", radius: 0.25, hollow: false } as const;

const EXPLOSION = effect(
  { duration: 0.5, loop: false },
  {
    ...SMOKE,
    clips: [],
    bursts: [burst(0.08, 18, 0.2)],
    color: gradient([0, "#2e2622", 0], [0.12, "#332e2c", 0.85], [1, "#77777c", 0]),
    lifetime: [1.2, 1.9],
    speed: [2, 4],
    size: [1.6, 2.4],
    emitter: BLAST,
    offset: [0, 0.7, 0],
    gravity: [0, 2.2, 0],
    drag: 3.5,
  },
  {
    name: "Fireball",
    bursts: [burst(0, 26, 0.08)],
    sprite: "puff",
    glow: 2.2,
    softness: 0.3,
    color: gradient(
      [0, "#fff0b0", 1],
      [0.22, "#ffb030", 1],
      [0.45, "#e85c0c", 0.9],
      [0.7, "#4a2012", 0.7],
      [1, "#2a1a14", 0],
    ),
    sizeOverLife: curve([0, 0.35], [0.25, 0.9], [1, 1.1]),
    glowOverLife: curve([0, 1], [0.7, 0.25]),
    lifetime: [0.3, 0.85],
    speed: [2.5, 6],
    size: [1.1, 1.7],
    angle: ANY_ANGLE,
    spin: [-60, 60],
    emitter: BLAST,
    offset: [0, 0.7, 0],
    gravity: [0, 3, 0],
    drag: 6,
  },
  {
    name: "Shockwave",
    bursts: [burst(0, 1)],
    look: "flat",
    sprite: "ring",
    blend: "additive",
    color: gradient([0, "#ffd9a0", 0.9], [1, "#ff8a3c", 0]),
    sizeOverLife: [{ time: 0, value: 0.1, interpolation: "linear" }, ...curve([0.3, 0.65], [1, 1])],
    lifetime: [0.4, 0.4],
    speed: [0, 0],
    size: [6, 6],
    emitter: { type: "point", spread: 0 },
    offset: [0, 0.05, 0],
  },
  {
    ...SPARKS,
    bursts: [burst(0, 80)],
    speed: [4, 10],
    emitter: { type: "point", spread: 80 },
    offset: [0, 0.4, 0],
  },
);

const DEBRIS: Partial<Track> = {
  name: "Debris",
  bursts: [burst(0, 30)],
  look: "mesh",
  blend: "cutout",
  lit: true,
  color: gradient([0, "#9a8670", 1]),
  sizeOverLife: curve([0.8, 1], [1, 0]),
  lifetime: [0.8, 1.1],
  speed: [3, 5.5],
  size: [0.1, 0.3],
  angle: ANY_ANGLE,
  spin: [-600, 600],
  emitter: { type: "cone", angle: 35, radius: 0.2 },
  gravity: [0, -9.81, 0],
};

const MOTES: Partial<Track> = {
  name: "Motes",
  clips: steady(3, 45),
  glow: 2.5,
  color: gradient([0, "#5ff0ff", 0], [0.2, "#4fd8ff", 1], [0.7, "#a070ff", 1], [1, "#ff60d0", 0]),
  sizeOverLife: curve([0, 0.4], [0.2, 1], [0.45, 0.5], [0.7, 1], [1, 0.2]),
  lifetime: [1.4, 2.2],
  speed: [0, 0.15],
  size: [0.06, 0.16],
  emitter: { type: "sphere", radius: 0.6, hollow: true },
  offset: [0, 0.8, 0],
  gravity: [0, 0.35, 0],
  turbulence: 0.2,
};

const RAIN: Partial<Track> = {
  name: "Rain",
  clips: steady(2, 900),
  look: "stretched",
  stretch: 0.03,
  color: gradient([0, "#cfe2f5", 0], [0.1, "#cfe2f5", 0.6]),
  lifetime: [0.7, 0.7],
  speed: [8.5, 10],
  size: [0.025, 0.035],
  emitter: { type: "box", size: [10, 0, 10], spread: 1 },
  offset: [0, 6, 0],
  rotation: [0, 0, 174],
};

const SNOW: Partial<Track> = {
  name: "Snow",
  clips: steady(4, 220),
  color: gradient([0, "#ffffff", 0], [0.1, "#ffffff", 1], [0.9, "#ffffff", 1], [1, "#ffffff", 0]),
  lifetime: [6, 6],
  speed: [-1.1, -0.8],
  size: [0.06, 0.13],
  emitter: { type: "box", size: [10, 0, 10], spread: 12 },
  offset: [0, 5, 0],
  turbulence: 0.08,
  swirlSize: 1.5,
  swirlSpeed: 0.12,
};

/** Effects to start from. Each is copied, so changing one here changes no project. */
export const PRESETS = {
  basic: effect({}, { clips: steady(2, 20) }),
  campfire: CAMPFIRE,
  smoke: effect({ duration: 4, prewarm: true }, SMOKE),
  sparks: effect(
    {},
    {
      ...SPARKS,
      clips: steady(2, 25),
      bursts: [burst(0, 50, 0.15), burst(0.8, 25), burst(1.2, 35, 0.1)],
      emitter: { type: "point", spread: 45 },
    },
  ),
  explosion: EXPLOSION,
  debris: effect({ duration: 0.5, loop: false }, DEBRIS),
  magic: effect({ duration: 3 }, MOTES),
  rain: effect({ prewarm: true }, RAIN),
  snow: effect({ duration: 4, prewarm: true }, SNOW),
} satisfies Record<string, Effect>;

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as [PresetName, ...PresetName[]];
