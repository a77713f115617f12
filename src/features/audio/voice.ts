import { MathUtils, type Vector3 } from "three";
import { own, readValues } from "../../document/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { type Loop, loopRange } from "./decode-sound.ts";
import { AudioSource, AudioSource2D } from "./schema.ts";

/** Where the game is heard from. */
export interface Ear {
  readonly position: Vector3;
  readonly right: Vector3;
}

/** Even a sound that is straight to one side reaches the other ear a little. */
const WIDEST_PAN = 0.8;

/** How loud a node's sound is at an ear, and how far to the right, from -1 to 1. */
export function mixFor(
  node: SceneNode,
  { position, right }: Ear,
  is2d: boolean,
): { gain: number; pan: number } {
  const offset = node.worldPosition().sub(position);
  const { components } = node.record;
  if (is2d) {
    const stored = own(components, AudioSource2D.name);
    const { volume, maxDistance } = readValues(AudioSource2D, stored);
    // A script's sound on a node with no source is the game's own, and is heard everywhere.
    if (!stored) return { gain: 1, pan: 0 };
    return {
      gain: volume * Math.max(1 - offset.setZ(0).length() / maxDistance, 0),
      pan: MathUtils.clamp(offset.dot(right) / maxDistance, -1, 1) * WIDEST_PAN,
    };
  }
  const { volume, unitSize, maxDistance } = readValues(AudioSource, own(components, AudioSource.name));
  const distance = offset.length();
  const fade = maxDistance > 0 ? MathUtils.clamp((1 - distance / maxDistance) * 10, 0, 1) : 1;
  return {
    gain: volume * fade * Math.min(unitSize / distance, 1),
    pan: (offset.dot(right) / Math.max(distance, unitSize)) * WIDEST_PAN,
  };
}

/** One sound that is playing from a node. */
export class Voice {
  isOver = false;
  private readonly gain: GainNode;
  private readonly panner: StereoPannerNode;
  private source: AudioBufferSourceNode | undefined;

  constructor(
    private readonly context: AudioContext,
    readonly node: SceneNode,
    private readonly volume: number,
  ) {
    this.gain = new GainNode(context, { gain: 0 });
    this.panner = new StereoPannerNode(context);
  }

  get loops(): boolean {
    return this.source?.loop === true;
  }

  start(buffer: AudioBuffer, loop: Loop, playbackRate = 1): void {
    if (this.isOver) return;
    const [loopStart, loopEnd] = loopRange(loop, buffer.duration);
    this.source = new AudioBufferSourceNode(this.context, {
      buffer,
      loop: loop.loop,
      loopStart,
      loopEnd,
      playbackRate,
    });
    this.source.connect(this.gain).connect(this.panner).connect(this.context.destination);
    this.source.addEventListener("ended", () => this.stop());
    this.source.start();
  }

  mix({ gain, pan }: ReturnType<typeof mixFor>): void {
    this.gain.gain.value = gain * this.volume;
    this.panner.pan.value = pan;
  }

  stop(): void {
    this.isOver = true;
    this.source?.stop();
    this.panner.disconnect();
  }
}
