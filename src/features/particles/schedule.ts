// When each particle is born. One loop's births are a sorted list, and every particle that there will ever be has a
// number: its place in the list, plus the list's length for each loop before. What is alive at a time is then a range
// of numbers, which is why no frame rate, pause or scrub can double a burst or miss one.
import { sampleCurve } from "../../document/index.ts";
import type { Clip, Effect, LaneTarget, Track } from "./effect.ts";

export interface Schedule {
  readonly duration: number;
  readonly loop: boolean;
  /** In order, from 0 to `duration`. */
  readonly births: Float64Array;
  /** No particle lives longer. */
  readonly longestLife: number;
}

/** The slices that a clip's rate is summed in. */
const SLICES = 256;

/** The multiplier that a track's lanes give at a part of the effect's duration. */
export function laneValue({ lanes }: Track, target: LaneTarget, share: number): number {
  let value = 1;
  for (const lane of lanes) if (lane.target === target) value *= sampleCurve(lane.curve, share);
  return value;
}

export function lanePeak({ lanes }: Track, target: LaneTarget): number {
  return lanes
    .filter((lane) => lane.target === target)
    .reduce((peak, { curve }) => peak * curve.reduce((most, key) => Math.max(most, key.value), 0), 1);
}

function longestLifeOf(track: Track): number {
  return Math.max(...track.lifetime) * lanePeak(track, "lifetime");
}

interface Flow {
  readonly start: number;
  readonly slice: number;
  /** How many particles each slice gives, in fractions. */
  readonly amounts: readonly number[];
  readonly total: number;
  readonly count: number;
}

function flowOf(track: Track, { start, length, rate }: Clip, duration: number): Flow {
  const slice = Math.max(Math.min(length, duration - start), 0) / SLICES;
  const amounts = Array.from(
    { length: SLICES },
    (_, index) => rate * slice * laneValue(track, "rate", (start + (index + 0.5) * slice) / duration),
  );
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return { start, slice, amounts, total, count: total > 0 ? Math.max(Math.round(total), 1) : 0 };
}

/** A whole number of them, evenly spread, so that a clip that fills a loop has no seam. */
function* birthsOf({ start, slice, amounts, total, count }: Flow): Generator<number> {
  let [index, before] = [0, 0];
  for (let born = 0; born < count; born++) {
    const due = (born * total) / count;
    while (index < SLICES - 1 && before + (amounts[index] as number) <= due)
      before += amounts[index++] as number;
    yield start + (index + (due - before) / (amounts[index] as number)) * slice;
  }
}

/** It allocates nothing for them, so it is safe to ask of any effect. */
export function birthsInLoop(track: Track, duration: number): number {
  return (
    track.clips.reduce((sum, clip) => sum + flowOf(track, clip, duration).count, 0) +
    track.bursts.reduce((sum, { start, count }) => sum + (start <= duration ? count : 0), 0)
  );
}

export function scheduleOf(track: Track, { duration, loop }: Pick<Effect, "duration" | "loop">): Schedule {
  const births = new Float64Array(birthsInLoop(track, duration));
  let next = 0;
  for (const clip of track.clips)
    for (const time of birthsOf(flowOf(track, clip, duration))) births[next++] = Math.min(time, duration);
  for (const { start, length, count } of track.bursts.filter((burst) => burst.start <= duration)) {
    const spread = Math.min(length, duration - start);
    for (let born = 0; born < count; born++) births[next++] = start + (spread * born) / count;
  }
  return { duration, loop, births: births.sort(), longestLife: longestLifeOf(track) };
}

/** How many particles have been born up to and including a time, which is also the next one's number. */
export function bornBy({ births, duration, loop }: Schedule, time: number): number {
  if (time < 0) return 0;
  const loops = loop ? Math.floor(time / duration) : 0;
  const within = time - loops * duration;
  let [low, high] = [0, births.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((births[middle] as number) <= within) low = middle + 1;
    else high = middle;
  }
  return loops * births.length + low;
}

/** The numbers of the particles that may be alive at a time, if none is born after `stop`. */
export function aliveAt(schedule: Schedule, time: number, stop = time): { first: number; count: number } {
  const first = bornBy(schedule, time - schedule.longestLife);
  return { first, count: Math.max(bornBy(schedule, Math.min(time, stop)) - first, 0) };
}

/** The most that are ever drawn at once. */
export function peakOf({ births, duration, loop, longestLife }: Schedule): number {
  const { length } = births;
  const wholeLoops = loop ? Math.floor(longestLife / duration) : 0;
  const span = longestLife - wholeLoops * duration;
  const timeOf = (number: number): number =>
    number < 0 ? (births[number + length] as number) - duration : (births[number] as number);
  let [oldest, most] = [loop ? -length : 0, 0];
  for (let newest = 0; newest < length; newest++) {
    // A birth that is a rounding error short of the span's start does not count.
    while (oldest <= newest && timeOf(oldest) <= timeOf(newest) - span + 1e-9) oldest++;
    most = Math.max(most, newest + 1 - oldest);
  }
  return wholeLoops * length + most;
}
