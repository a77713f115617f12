// Hydraulic erosion by drops. Each runs downhill, takes up soil while it is fast, and lays it down where it slows.
import type { Vector3 } from "three";
import type { Patch } from "./sheet-draft.ts";

const LONGEST_RUN = 48;
/** How much of its heading a drop keeps from one step to the next. */
const INERTIA = 0.2;
/** The share of the gap between what a drop carries and what it could that it closes in a step. */
const EXCHANGE = 0.25;
const EVAPORATION = 0.04;
const MOST_DROPS = 20000;
const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
] as const;

class Soil {
  readonly heights: Float64Array;

  constructor(
    readonly patch: Patch,
    readonly weights: Float32Array,
  ) {
    this.heights = Float64Array.from(patch.samples);
  }

  holds(x: number, z: number): boolean {
    return x >= 0 && z >= 0 && x < this.patch.width - 1 && z < this.patch.height - 1;
  }

  /** The height at a point, and its rise for a step along X and along Z. */
  probe(x: number, z: number): [height: number, alongX: number, alongZ: number] {
    const { heights, patch } = this;
    const [at, right, below] = [Math.floor(z) * patch.width + Math.floor(x), x % 1, z % 1];
    const [a, b] = [heights[at] as number, heights[at + 1] as number];
    const [c, d] = [heights[at + patch.width] as number, heights[at + patch.width + 1] as number];
    const [north, south] = [a + (b - a) * right, c + (d - c) * right];
    return [north + (south - north) * below, (b - a) * (1 - below) + (d - c) * below, south - north];
  }

  /** Adds to the four samples about a point, as far as the brush lets it. Gives how much that was. */
  add(x: number, z: number, amount: number): number {
    let added = 0;
    for (const [right, below] of CORNERS) {
      const at = (Math.floor(z) + below) * this.patch.width + Math.floor(x) + right;
      const share =
        (right ? x % 1 : 1 - (x % 1)) * (below ? z % 1 : 1 - (z % 1)) * (this.weights[at] as number);
      this.heights[at] = (this.heights[at] as number) + amount * share;
      added += amount * share;
    }
    return added;
  }
}

function runDrop(soil: Soil, x: number, z: number, capacity: number, cell: number): void {
  let [headingX, headingZ, speed, water, load] = [0, 0, 1, 1, 0];
  for (let step = 0; step < LONGEST_RUN; step++) {
    const [height, alongX, alongZ] = soil.probe(x, z);
    headingX = headingX * INERTIA - (alongX / cell) * (1 - INERTIA);
    headingZ = headingZ * INERTIA - (alongZ / cell) * (1 - INERTIA);
    const length = Math.hypot(headingX, headingZ);
    const [nextX, nextZ] = [x + headingX / length, z + headingZ / length];
    if (length < 1e-6 || !soil.holds(nextX, nextZ)) return;
    const fall = height - soil.probe(nextX, nextZ)[0];
    const room = Math.max(fall, 0) * speed * water * capacity - load;
    // It never digs below where it goes next, nor fills a dip above its rim, so it leaves no pits or spikes.
    const laid = fall < 0 ? Math.min(load, -fall) : -Math.min(room * EXCHANGE, fall / 2);
    load -= soil.add(x, z, laid);
    speed = Math.sqrt(Math.min(Math.max(speed * speed + fall / cell, 0.1), 9));
    [x, z, water] = [nextX, nextZ, water * (1 - EVAPORATION)];
  }
}

export function rainOn(
  patch: Patch,
  weights: Float32Array,
  { rain, capacity }: { readonly rain: number; readonly capacity: number },
  metres: Vector3,
  random: () => number,
): void {
  const soil = new Soil(patch, weights);
  const drops = Math.min(Math.ceil(weights.length * rain), MOST_DROPS);
  for (let drop = 0; drop < drops; drop++) {
    const [x, z] = [random() * (patch.width - 1), random() * (patch.height - 1)];
    if (soil.holds(x, z) && weights[Math.round(z) * patch.width + Math.round(x)])
      runDrop(soil, x, z, capacity, metres.x / metres.y);
  }
  patch.samples.set(soil.heights);
}
