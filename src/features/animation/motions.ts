import type { ClipEvent } from "./clip.ts";
import type { PlayableClip } from "./playable-clips.ts";
import type { Poser } from "./poser.ts";

/** Older motions than these are all but faded out. */
const MOST_FADING = 6;
/** An event comes at most this often in one frame, however short its clip. */
const MOST_REPEATS = 8;

export interface Mix {
  readonly clips: readonly (PlayableClip | undefined)[];
  readonly weights: readonly number[];
}

/** A clip, or a blend of clips that are stretched to keep in step, so that a walk's and a run's feet land together. */
export class Motion {
  /** In whole plays. It goes on past 1 in a loop. */
  phase: number;
  hasEnded = false;
  private mix: Mix = { clips: [], weights: [] };

  constructor(
    readonly name: string,
    private readonly mixAfter: (seconds: number) => Mix,
    readonly loop: boolean,
    readonly speed: number,
  ) {
    this.phase = speed < 0 && !loop ? 1 : 0;
  }

  get duration(): number {
    const { clips, weights } = this.mix;
    return clips.reduce((sum, clip, at) => sum + (clip?.duration ?? 0) * (weights[at] as number), 0);
  }

  /** From 0 to 1, through the play that it is in. */
  get share(): number {
    return this.loop ? this.phase - Math.floor(this.phase) : this.phase;
  }

  /** It waits while its clips load. */
  advance(seconds: number, hear?: (event: ClipEvent) => void): void {
    this.mix = this.mixAfter(Math.abs(seconds));
    const { clips, weights } = this.mix;
    const step = seconds * this.speed;
    if (step === 0 || !clips.some(Boolean)) return;
    const { phase: from, duration, hasEnded } = this;
    const to = from + (duration > 0 ? step / duration : Math.sign(step));
    this.phase = this.loop ? to : Math.min(Math.max(to, 0), 1);
    this.hasEnded = !this.loop && this.phase === (step > 0 ? 1 : 0);
    const heaviest = clips[weights.indexOf(Math.max(...weights))];
    if (hear && heaviest && !(hasEnded && this.hasEnded)) this.tellEvents(heaviest, from, step > 0, hear);
  }

  pose(poser: Poser, weight: number): void {
    const { clips, weights } = this.mix;
    const { share } = this;
    for (let at = 0; at < clips.length; at++) {
      const clip = clips[at];
      if (clip) poser.add(clip, share * clip.duration, weight * (weights[at] as number));
    }
  }

  /** Those from where it was up to where it is, and there too only at the very end. So each comes once in a play. */
  private tellEvents(
    { events, duration }: PlayableClip,
    from: number,
    isForwards: boolean,
    hear: (event: ClipEvent) => void,
  ): void {
    const travelled = (phase: number): number => (isForwards ? phase : Number(!this.loop) - phase);
    const [start, end] = [travelled(from), travelled(this.phase)];
    const due: [when: number, event: ClipEvent][] = [];
    for (const event of events) {
      const share = duration > 0 ? Math.min(event.time / duration, 1) : 0;
      const at = isForwards ? share : 1 - share;
      // One at the very end of a loop has not been passed when that starts.
      const first = this.loop && start !== 0 ? at + Math.ceil(start - at) : at;
      for (let when = first; when < first + (this.loop ? MOST_REPEATS : 1); when++)
        if (when >= start && (when < end || this.hasEnded)) due.push([when, event]);
    }
    for (const [, event] of due.sort(([a], [b]) => a - b)) hear(event);
  }
}

interface Layer {
  /** Undefined is the rest pose. */
  readonly motion: Motion | undefined;
  readonly fade: number;
  age: number;
}

/** The motion that plays, fading in over those that played before it. */
export class Motions {
  private layers: Layer[] = [{ motion: undefined, fade: 0, age: 0 }];

  get current(): Motion | undefined {
    return this.layers.at(-1)?.motion;
  }

  start(motion: Motion | undefined, fade: number): void {
    this.layers = [...(fade > 0 ? this.layers.slice(-MOST_FADING) : []), { motion, fade, age: 0 }];
  }

  /** A fade takes its own time, whatever the speed. */
  advance(seconds: number, speed: number, hear: (event: ClipEvent) => void): void {
    for (const layer of this.layers) {
      layer.age += seconds;
      layer.motion?.advance(seconds * speed, layer.motion === this.current ? hear : undefined);
    }
    const whole = this.layers.findLastIndex(({ age, fade }) => age >= fade);
    if (whole > 0) this.layers = this.layers.slice(whole);
  }

  pose(poser: Poser): void {
    let left = 1;
    for (let at = this.layers.length - 1; at >= 0; at--) {
      const { motion, age, fade } = this.layers[at] as Layer;
      const weight = at === 0 ? left : left * Math.min(age / fade, 1);
      motion?.pose(poser, weight);
      left -= weight;
    }
  }
}
