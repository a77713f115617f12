import { Cell, UserError } from "../../plugin/index.ts";
import type { AudioFile } from "../audio/schema.ts";

export interface Loop {
  readonly loop: boolean;
  /** In seconds. An end of 0 is the sound's own. */
  readonly loopStart: number;
  readonly loopEnd: number;
}

/** Only for decoding, which resamples. The speakers have their own rate. */
const SAMPLE_RATE = 48_000;

export async function decodeSound({ path, bytes }: AudioFile): Promise<AudioBuffer> {
  try {
    // Decoding takes the bytes away from whoever holds them.
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer);
  } catch (error) {
    throw new UserError(`This browser can't decode ${path}.`, { cause: error });
  }
}

/** Where the loop begins and ends within a sound of this length. Points that make no loop give the whole sound. */
export function loopRange({ loopStart, loopEnd }: Loop, duration: number): [number, number] {
  const end = loopEnd > 0 ? Math.min(loopEnd, duration) : duration;
  return loopStart < end ? [loopStart, end] : [0, duration];
}

export class SoundPlayer {
  readonly playing = new Cell(false);
  private context: AudioContext | undefined;
  private source: AudioBufferSourceNode | undefined;
  private began = { at: 0, from: 0 };

  constructor(readonly buffer: Cell<AudioBuffer>) {}

  /** In seconds into the sound. */
  get position(): number {
    const { source, context, began } = this;
    if (!source || !context) return began.from;
    const played = began.from + context.currentTime - began.at;
    if (!source.loop || played < source.loopEnd) return played;
    return source.loopStart + ((played - source.loopStart) % (source.loopEnd - source.loopStart));
  }

  play(loop: Loop, from = 0): void {
    this.stop();
    // Browsers let a context sound only if a click or a key has made it.
    this.context ??= new AudioContext();
    const buffer = this.buffer.value;
    const [loopStart, loopEnd] = loopRange(loop, buffer.duration);
    const source = new AudioBufferSourceNode(this.context, {
      buffer,
      loop: loop.loop && from < loopEnd,
      loopStart,
      loopEnd,
    });
    source.connect(this.context.destination);
    source.addEventListener("ended", () => this.source === source && this.stop());
    source.start(0, from);
    this.source = source;
    this.began = { at: this.context.currentTime, from };
    this.playing.set(true);
  }

  stop(): void {
    this.source?.stop();
    this.source = undefined;
    this.began = { at: 0, from: 0 };
    this.playing.set(false);
  }

  dispose(): void {
    this.stop();
    void this.context?.close();
  }
}
