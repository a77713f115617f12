import { own, type ResourceReference, readValues } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { Project } from "../../project/index.ts";
import { type Scene, type SceneNode, worldAxes } from "../../scene/index.ts";
import type { WorldEvent } from "../../simulation/index.ts";
import { AudioListener, AudioSource, AudioSource2D } from "./schema.ts";
import { SoundBank } from "./sound-bank.ts";
import { type Ear, mixFor, Voice } from "./voice.ts";

const MOST_VOICES = 64;

function sourceOf(node: SceneNode | undefined): { sound: ResourceReference | null; autoplay: boolean } {
  const components = node?.record.components;
  const { sound, effect, autoplay } = readValues(
    AudioSource,
    own(components, AudioSource.name) ?? own(components, AudioSource2D.name),
  );
  return { sound: effect ?? sound, autoplay };
}

/** The sound of a game: its sources that play by themselves, and what its scripts ask for. */
export class SceneSound {
  /** Made for the first sound, as most runs have none. */
  private context: AudioContext | undefined;
  private readonly bank: SoundBank;
  private readonly seen = new WeakSet<SceneNode>();
  private voices: Voice[] = [];

  constructor(
    project: Project,
    private readonly report: (error: unknown) => void,
  ) {
    this.bank = new SoundBank(project);
  }

  /** Call it after each frame. `camera` is the ear unless the scene has a listener. */
  update(scene: Scene, camera: Ear): void {
    const schema = scene.is2d ? AudioSource2D : AudioSource;
    for (const node of scene.withComponent(schema.name)) {
      if (this.seen.has(node)) continue;
      this.seen.add(node);
      const { sound, autoplay } = sourceOf(node);
      if (sound && autoplay) this.play(scene, node, sound, 1);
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
    const file = event.file ?? sourceOf(node).sound;
    if (!file) this.report(new UserError(`"${node?.label ?? event.node}" has no sound to play.`));
    else if (node) this.play(scene, node, file, event.volume ?? 1).mix(mixFor(node, camera, scene.is2d));
  }

  setPaused(paused: boolean): void {
    void (paused ? this.context?.suspend() : this.context?.resume());
  }

  dispose(): void {
    for (const voice of this.voices.splice(0)) voice.stop();
    void this.context?.close();
  }

  private play(scene: Scene, node: SceneNode, sound: ResourceReference, volume: number): Voice {
    this.context ??= new AudioContext();
    const voice = new Voice(this.context, node, Number.isFinite(volume) ? volume : 1);
    if (this.voices.push(voice) > MOST_VOICES)
      this.voices.find(({ loops, isOver }) => !loops && !isOver)?.stop();
    this.bank.load(scene, sound).then(
      (playable) => voice.start(...playable),
      (error: unknown) => {
        voice.stop();
        this.report(error);
      },
    );
    return voice;
  }
}
