import { Cell } from "../../plugin/index.ts";
import { type Loop, loopRange } from "../audio/draw.ts";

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
