import { Cell } from "../plugin/index.ts";

/** The steps of a timeline, in seconds. */
export const FRAME = 1 / 60;
/** A stall, as while a shader compiles, must not skip what was meant to be watched. */
const LONGEST_ADVANCE = 0.25;

/** Play, pause and the playhead of a timeline. It has no clock: whoever draws calls `advance`. */
export class Transport {
  /** It goes on past `length` while playing, so that one lap can differ from the next. */
  readonly time = new Cell(0);
  readonly length = new Cell(1);
  readonly playing = new Cell(false);
  readonly speed = new Cell(1);

  /** Where the playhead is, from 0 to `length`. */
  get position(): number {
    const [time, length] = [this.time.value, this.length.value];
    return time <= length ? time : time % length;
  }

  advance(seconds: number): void {
    if (this.playing.value)
      this.time.set(this.time.value + Math.min(seconds, LONGEST_ADVANCE) * this.speed.value);
  }

  toggle(): void {
    this.playing.set(!this.playing.value);
  }

  /** Pauses at a time of the first lap. */
  seek(time: number): void {
    this.playing.set(false);
    this.time.set(Math.min(Math.max(time, 0), this.length.value));
  }

  step(frames: number): void {
    this.seek((Math.round(this.position / FRAME) + frames) * FRAME);
  }

  /** Goes back to the start, and stays playing or paused. */
  rewind(): void {
    this.time.set(0);
  }
}
