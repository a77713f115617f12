// Filters over a patch of heights. Each reads a snapshot, so the order in which samples are visited leaves no trace.
import { MathUtils, type Vector3 } from "three";
import type { Patch } from "./sheet-draft.ts";

/** Means over a window that shrinks evenly at the patch's edge, so that a plane stays the same plane there. */
function blurLines(
  from: ArrayLike<number>,
  lines: number,
  length: number,
  [line, step]: [number, number],
  reach: number,
): Float64Array {
  const [to, sums] = [new Float64Array(from.length), new Float64Array(length + 1)];
  for (let start = 0, done = 0; done < lines; done++, start += line) {
    for (let at = 0; at < length; at++)
      sums[at + 1] = (sums[at] as number) + (from[start + at * step] as number);
    for (let at = 0; at < length; at++) {
      const half = Math.min(reach, at, length - 1 - at);
      to[start + at * step] =
        ((sums[at + half + 1] as number) - (sums[at - half] as number)) / (2 * half + 1);
    }
  }
  return to;
}

export function blurred({ samples, width, height }: Patch, reach: number): Float64Array {
  return blurLines(blurLines(samples, height, width, [width, 1], reach), width, height, [1, width], reach);
}

const SLIDING_ROUNDS = 12;
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
] as const;

/** Lets ground slide from wherever it is steeper than `slope`, as a rise for each metre. None is lost. */
export function slide(patch: Patch, weights: Float32Array, slope: number, metres: Vector3): void {
  const { samples, width, height } = patch;
  const heights = Float64Array.from(samples);
  for (let round = 0; round < SLIDING_ROUNDS; round++) {
    const before = heights.slice();
    for (const [right, below] of NEIGHBOURS) {
      const steadiest = (Math.hypot(right * metres.x, below * metres.z) * slope) / metres.y;
      for (let row = 0; row < height - below; row++) {
        for (let column = Math.max(-right, 0); column < width - Math.max(right, 0); column++) {
          const here = row * width + column;
          const there = here + below * width + right;
          const drop = (before[here] as number) - (before[there] as number);
          const excess = drop - MathUtils.clamp(drop, -steadiest, steadiest);
          // An eighth to each of eight neighbours can't overshoot.
          const moved = (excess / 8) * Math.min(weights[here] as number, weights[there] as number);
          heights[here] = (heights[here] as number) - moved;
          heights[there] = (heights[there] as number) + moved;
        }
      }
    }
  }
  samples.set(heights);
}
