import { Matrix4, Vector2 } from "three";
import { TRAIL_SAMPLES } from "./particle-shader.ts";
import { floatTexture } from "./track-tables.ts";

const [inverse, scratch] = [new Matrix4(), new Matrix4()];

function blend(from: Matrix4, to: Matrix4, share: number, result: Matrix4): Matrix4 {
  return result.fromArray(
    from.elements.map((number, at) => number + ((to.elements[at] as number) - number) * share),
  );
}

/**
 * Where an emitter has been over a particle's life, so that particles can stay where they were born. It is sampled at
 * fixed times and not at frames, so a particle's birthplace does not shift as it ages.
 */
export class Trail {
  /** The time since the last fixed sample, and between two of them. Zero while the emitter has long been at rest. */
  readonly clock = new Vector2();
  private readonly numbers = new Float32Array(TRAIL_SAMPLES * 16);
  /** A row for each sample, from now into the past, as seen from where the emitter is now. */
  readonly texture = floatTexture(4, TRAIL_SAMPLES, this.numbers);
  private readonly latest = new Matrix4();
  /** Newest first. Empty until the emitter moves. */
  private samples: Matrix4[] = [];
  private time: number | undefined;
  private movedAt = 0;

  /** `span` is the longest life. Calling it again with the same time and pose changes nothing. */
  follow(time: number, pose: Matrix4, span: number): void {
    const last = this.time;
    const hasMoved = !pose.equals(this.latest);
    const step = span / (TRAIL_SAMPLES - 2);
    if (time === last && !hasMoved) return;
    if (hasMoved) this.movedAt = time;
    const isBroken = last === undefined || time < last || time - last > span || span === 0;
    const isAtRest = time - this.movedAt > span || (!hasMoved && this.samples.length === 0);
    // What is moved while time stands still, as by the gizmo in a pause, takes its particles along.
    if (isBroken || isAtRest || (time === last && this.samples.length === 0)) this.forget();
    else this.sample(last, time, pose, step);
    this.time = time;
    this.latest.copy(pose);
  }

  forget(): void {
    this.samples.length = 0;
    this.time = undefined;
    this.clock.set(0, 0);
  }

  private sample(last: number, time: number, pose: Matrix4, step: number): void {
    if (this.samples.length === 0)
      this.samples = Array.from({ length: TRAIL_SAMPLES - 1 }, () => this.latest.clone());
    const newest = Math.floor(time / step);
    for (let tick = Math.floor(last / step) + 1; tick <= newest; tick++) {
      const share = (tick * step - last) / (time - last);
      this.samples.unshift(blend(this.latest, pose, share, this.samples.pop() as Matrix4));
    }
    inverse.copy(pose).invert();
    scratch.identity().toArray(this.numbers);
    this.samples.forEach((sample, index) => {
      scratch.multiplyMatrices(inverse, sample).toArray(this.numbers, (index + 1) * 16);
    });
    this.texture.needsUpdate = true;
    this.clock.set(Math.max(time - newest * step, 0), step);
  }
}
