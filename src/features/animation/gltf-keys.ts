import { type Channel, CUBIC, LINEAR, STEP, sample } from "./channel.ts";
import { dotOfTurns, turnOf } from "./turns.ts";

export interface GltfKeys {
  readonly times: number[];
  readonly values: number[];
  readonly interpolation: "STEP" | "LINEAR" | "CUBICSPLINE";
}

const SAMPLES_A_SECOND = 30;
/** Between two turns a reader takes the short way, which is the angles' own only if they are close. */
const MOST_DEGREES = 6;
/** How long a step takes in a channel whose other keys blend. */
const JUMP_SECONDS = 1e-3;

function listOf(numbers: ArrayLike<number>): number[] {
  return Array.from(numbers);
}

/** The times at which straight lines between samples follow a channel. */
export function sampleTimes({ times, shapes, values, size, isTurn, path }: Channel): number[] {
  const isAngles = path[0] === "rotation" && !isTurn;
  return listOf(times).flatMap((time, key) => {
    const span = (times[key + 1] ?? time) - time;
    if (span === 0) return [time];
    if (shapes[key] === STEP) return span > JUMP_SECONDS * 2 ? [time, time + span - JUMP_SECONDS] : [time];
    const sweep = (axis: number): number =>
      Math.abs((values[(key + 1) * size + axis] as number) - (values[key * size + axis] as number));
    const forTurn = isAngles ? Math.min((sweep(0) + sweep(1) + sweep(2)) / MOST_DEGREES, 2000) : 1;
    const count = Math.max(
      Math.ceil(Math.max(shapes[key] === CUBIC ? span * SAMPLES_A_SECOND : 1, forTurn)),
      1,
    );
    return Array.from({ length: count }, (_, step) => time + (span * step) / count);
  });
}

/** In order, and apart even as 32-bit floats, as glTF asks. */
export function distinctTimes(times: readonly number[]): number[] {
  const byFloat = new Map(times.map((time) => [Math.fround(time), time]));
  return [...byFloat.values()].sort((a, b) => a - b);
}

function sampled(channel: Channel, times: readonly number[]): number[] {
  const numbers = new Float64Array(4);
  let last: readonly number[] = [0, 0, 0, 1];
  return times.flatMap((time) => {
    sample(channel, time, numbers);
    if (channel.path[0] !== "rotation") return listOf(numbers.subarray(0, channel.size));
    const turn = channel.isTurn ? listOf(numbers) : turnOf(numbers);
    const scale = (dotOfTurns(turn, 0, last, 0) < 0 ? -1 : 1) / Math.hypot(...turn);
    last = turn.map((part) => part * scale);
    return last;
  });
}

/** Exactly as they are where glTF has their shape. Mixed shapes, and rotations by angles, are sampled. */
export function gltfKeysOf(channel: Channel, duration: number): GltfKeys {
  const { times, shapes, slopes, size, isTurn, path } = channel;
  const ways = new Set(shapes.subarray(0, -1));
  const own = listOf(times);
  const last = own.at(-1) as number;
  const isOnly = (shape: number): boolean =>
    ways.size <= 1 && (ways.has(shape) || (ways.size === 0 && shape === LINEAR));
  const isAngles = path[0] === "rotation" && !isTurn;
  if (isOnly(CUBIC) && slopes && !isAngles && last === duration) {
    const values = own.flatMap((_, key) =>
      [slopes.in, channel.values, slopes.out].flatMap((list) =>
        listOf(list).slice(key * size, key * size + size),
      ),
    );
    return { times: own, values, interpolation: "CUBICSPLINE" };
  }
  // A glTF clip is as long as its last key.
  const all = isOnly(STEP) ? own : sampleTimes(channel);
  const kept = distinctTimes([...all.filter((time) => time < duration), duration]);
  return { times: kept, values: sampled(channel, kept), interpolation: isOnly(STEP) ? "STEP" : "LINEAR" };
}
