import { componentTypes, defineComponent, field } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

const audio = { tint: "prefab", omitDefaults: true } as const;

export const AudioSource = defineComponent({
  name: "AudioSource",
  space: "3d",
  icon: "speaker",
  ...audio,
  fields: {
    unitSize: field.number({
      default: 2,
      min: 0.01,
      max: 4096,
      step: 0.02,
      unit: "m",
      tooltip: "Within this distance the sound is at its full volume",
    }),
    maxDistance: field.number({
      default: 0,
      min: 0,
      max: 4096,
      step: 0.05,
      unit: "m",
      tooltip: "Beyond this the sound is silent. Zero means no limit",
    }),
  },
});

export const AudioSource2D = defineComponent({
  name: "AudioSource2D",
  title: "Audio Source 2D",
  space: "2d",
  icon: "speaker",
  ...audio,
  fields: {
    maxDistance: field.number({
      default: 256,
      min: 1,
      max: 100_000,
      step: 1,
      unit: "px",
      handle: "radius",
      tooltip: "Beyond this the sound is silent",
    }),
  },
});

/** Marks where the game's sound is heard from. */
export const AudioListener = defineComponent({
  name: "AudioListener",
  icon: "ear",
  singleton: true,
  ...audio,
  fields: {},
});

export const audioSchema = definePlugin({
  id: "audio/schema",
  activate: (context) => context.add(componentTypes, AudioSource, AudioSource2D, AudioListener),
});
