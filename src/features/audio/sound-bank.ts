import {
  isInlineReference,
  type ResourceRecord,
  type ResourceReference,
  readValues,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { hasSuffix, type Project, readImportSettings } from "../../project/index.ts";
import type { Scene } from "../../scene/index.ts";
import { decodeSound, type Loop, ONCE } from "./decode-sound.ts";
import { AUDIO_FILE, AUDIO_SETTINGS, SOUND_EFFECT_SUFFIX, SoundEffect } from "./schema.ts";
import { bufferOf } from "./synthesise.ts";

type Playable = readonly [buffer: AudioBuffer, loop: Loop, rate?: number];

/** Decodes each file of a run once, and works out each effect once for each edit of it. */
export class SoundBank {
  private readonly files = new Map<string, Promise<Playable>>();
  private readonly effects = new WeakMap<ResourceRecord, AudioBuffer>();

  constructor(private readonly project: Project) {}

  async load(scene: Scene, sound: ResourceReference): Promise<Playable> {
    if (isInlineReference(sound)) return this.loadEffect(scene, sound);
    const path = await this.project.ids.resolve(sound);
    if (path === undefined) throw new UserError(`The sound ${sound.path ?? sound.asset} is missing.`);
    if (hasSuffix(path, SOUND_EFFECT_SUFFIX)) return this.loadEffect(scene, sound);
    const loading = this.files.get(path) ?? this.loadFile(path);
    this.files.set(path, loading);
    return loading;
  }

  private async loadFile(path: string): Promise<Playable> {
    const { assets, files } = this.project;
    return [
      await decodeSound(await assets.load(AUDIO_FILE, path)),
      await readImportSettings(files, path, AUDIO_SETTINGS),
    ];
  }

  private async loadEffect({ resources }: Scene, sound: ResourceReference): Promise<Playable> {
    if (resources.stateOf(sound).status === "loading") await this.project.work.settled();
    const state = resources.stateOf(sound);
    if (state.status === "failed") throw new UserError(state.message);
    if (state.status !== "ready" || state.content.type !== SoundEffect.name)
      throw new UserError("Only a sound file or a Sound Effect can be played.");
    const effect = readValues(SoundEffect, state.content);
    const buffer = this.effects.get(state.content) ?? bufferOf(effect);
    this.effects.set(state.content, buffer);
    return [buffer, ONCE, 1 + effect.variation * (Math.random() * 2 - 1)];
  }
}
