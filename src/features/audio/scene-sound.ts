import { type AssetReference, assetKey, own, readValues } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type Project, readImportSettings } from "../../project/index.ts";
import { type Scene, type SceneNode, worldAxes } from "../../scene/index.ts";
import type { WorldEvent } from "../../simulation/index.ts";
import { decodeSound, type Loop } from "./decode-sound.ts";
import { AUDIO_FILE, AUDIO_SETTINGS, AudioListener, AudioSource, AudioSource2D } from "./schema.ts";
import { type Ear, mixFor, Voice } from "./voice.ts";

const MOST_VOICES = 64;

/** The sound of a game: its sources that play by themselves, and what its scripts ask for. */
export class SceneSound {
  /** Made for the first sound, as most runs have none. */
  private context: AudioContext | undefined;
  private readonly loaded = new Map<string, Promise<readonly [AudioBuffer, Loop]>>();
  private readonly seen = new WeakSet<SceneNode>();
  private voices: Voice[] = [];

  constructor(
    private readonly project: Project,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Call it after each frame. `camera` is the ear unless the scene has a listener. */
  update(scene: Scene, camera: Ear): void {
    const schema = scene.is2d ? AudioSource2D : AudioSource;
    for (const node of scene.withComponent(schema.name)) {
      if (this.seen.has(node)) continue;
      this.seen.add(node);
      const { sound, autoplay } = readValues(AudioSource, own(node.record.components, schema.name));
      if (sound && autoplay) this.play(node, sound, 1);
    }
    const [listener] = scene.withComponent(AudioListener.name);
    const ear = listener ? { position: listener.worldPosition(), right: worldAxes(listener)[0] } : camera;
    for (const voice of this.voices) {
      // A coin's chime outlasts the coin, and a loop does not.
      if (scene.node(voice.node.id) === voice.node) voice.mix(mixFor(voice.node, ear, scene.is2d));
      else if (voice.loops) voice.stop();
    }
    this.voices = this.voices.filter(({ isOver }) => !isOver);
  }

  obey(scene: Scene, camera: Ear, event: Extract<WorldEvent, { type: "sound" }>): void {
    const node = scene.node(event.node);
    if (event.action === "stop") {
      for (const voice of this.voices) if (voice.node === node) voice.stop();
      return;
    }
    const components = node?.record.components;
    const file =
      event.file ??
      readValues(AudioSource, own(components, AudioSource.name) ?? own(components, AudioSource2D.name)).sound;
    if (!file) this.report(new UserError(`"${node?.label ?? event.node}" has no sound to play.`));
    else if (node) this.play(node, file, event.volume ?? 1).mix(mixFor(node, camera, scene.is2d));
  }

  setPaused(paused: boolean): void {
    void (paused ? this.context?.suspend() : this.context?.resume());
  }

  dispose(): void {
    for (const voice of this.voices.splice(0)) voice.stop();
    void this.context?.close();
  }

  private play(node: SceneNode, file: AssetReference, volume: number): Voice {
    this.context ??= new AudioContext();
    const voice = new Voice(this.context, node, Number.isFinite(volume) ? volume : 1);
    if (this.voices.push(voice) > MOST_VOICES)
      this.voices.find(({ loops, isOver }) => !loops && !isOver)?.stop();
    const loading = this.loaded.get(assetKey(file)) ?? this.load(file);
    this.loaded.set(assetKey(file), loading);
    loading.then(
      ([buffer, loop]) => voice.start(buffer, loop),
      (error: unknown) => {
        voice.stop();
        this.report(error);
      },
    );
    return voice;
  }

  private async load(file: AssetReference): Promise<readonly [AudioBuffer, Loop]> {
    const { ids, assets, files } = this.project;
    const path = await ids.resolve(file);
    if (path === undefined) throw new UserError(`The sound ${file.path ?? file.asset} is missing.`);
    return [
      await decodeSound(await assets.load(AUDIO_FILE, path)),
      await readImportSettings(files, path, AUDIO_SETTINGS),
    ];
  }
}
