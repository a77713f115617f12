import {
  componentTypes,
  defineComponent,
  field,
  resourceSuffix,
  resourceTypes,
} from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { assetLoaders, type FileSystem, findBySuffix } from "../../project/index.ts";
import { defineAssetType } from "../../scene/index.ts";
import { SoundEffect } from "./sound-effect.ts";
import { checkSound, SOUND_FORMATS } from "./sound-formats.ts";

export { SoundEffect, type SoundEffectValues } from "./sound-effect.ts";

export const SOUND_EFFECT_SUFFIX = resourceSuffix(SoundEffect.name);

const audio = { tint: "prefab", omitDefaults: true } as const;

const playing = {
  sound: field.asset({ type: "AudioFile" }),
  effect: field.resource({
    type: SoundEffect.name,
    tooltip: "A designed sound. It plays in place of the file",
  }),
  volume: field.number({ default: 1, min: 0, max: 4, step: 0.01 }),
  autoplay: field.boolean({
    default: true,
    tooltip: "Plays when its node comes into a game. It loops if the sound's own settings say so",
  }),
};

export const AudioSource = defineComponent({
  name: "AudioSource",
  space: "3d",
  icon: "speaker",
  ...audio,
  fields: {
    ...playing,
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
    ...playing,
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

/** A sound as it is stored: checked to be whole, but not decoded. */
export interface AudioFile {
  readonly path: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly mimeType: string;
}

export const AUDIO_FILE = defineAssetType<AudioFile>("AudioFile");

const loopPoint = { min: 0, step: 0.001, unit: "s" };

/** Kept in a sound's sidecar. */
export const AUDIO_SETTINGS = {
  loop: field.boolean(),
  loopStart: field.number(loopPoint),
  loopEnd: field.number({ ...loopPoint, tooltip: "0 is the end of the sound" }),
};

export const AUDIO_SUFFIXES = SOUND_FORMATS.flatMap(({ suffixes }) => suffixes);

export async function readAudioFile(path: string, files: FileSystem): Promise<AudioFile> {
  const bytes = (await files.read(path))?.bytes;
  if (!bytes) throw new UserError(`${path} is missing. Put it back or import it again.`);
  const format = findBySuffix(SOUND_FORMATS, path);
  if (!format) throw new UserError(`${path} is not a kind of sound that Plinth reads.`);
  checkSound(path, bytes, format);
  return { path, bytes, mimeType: format.mimeType };
}

export const audioSchema = definePlugin({
  id: "audio/schema",
  reserves: [AudioSource.name, AudioSource2D.name, AudioListener.name],
  activate(context) {
    context.add(componentTypes, AudioSource, AudioSource2D, AudioListener);
    context.add(resourceTypes, SoundEffect);
    context.add(assetLoaders, {
      id: "audio-file",
      type: AUDIO_FILE,
      suffixes: AUDIO_SUFFIXES,
      settings: AUDIO_SETTINGS,
      load: readAudioFile,
    });
  },
});
