import {
  describeMisfit,
  describeValue,
  type Field,
  fitsField,
  isList,
  isObject,
  type Json,
} from "../../document/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import { animatableField, numbersOf, sizeOf } from "./animatable.ts";
import { type Channel, CUBIC, LINEAR, STEP } from "./channel.ts";
import { KEY_SHAPES, type Key, LONGEST_CLIP, type Track } from "./clip.ts";
import { dotOfTurns, turnOf } from "./turns.ts";

const SHAPES = { step: STEP, linear: LINEAR, bezier: CUBIC };

function checkKey(key: Json, spec: Field, earliest: number): void {
  if (!isObject(key)) throw new UserError(`it must be an object, not ${describeValue(key)}`);
  const { time, value, shape } = key;
  if (typeof time !== "number" || time <= earliest || time < 0 || time > LONGEST_CLIP)
    throw new UserError(
      `its time must be later than the key before, from 0 to ${LONGEST_CLIP}, not ${describeValue(time)}`,
    );
  if (value === undefined || !fitsField(spec, value))
    throw new UserError(describeMisfit("its value", spec, value ?? null));
  if (shape !== undefined && !KEY_SHAPES.some((known) => known === shape))
    throw new UserError(`its shape must be one of ${KEY_SHAPES.join(", ")}`);
  for (const side of ["in", "out"]) {
    const slopes = key[side];
    const fits =
      isList(slopes) &&
      slopes.length === sizeOf(spec) &&
      slopes.every((slope) => Math.abs(slope as number) < 1e12 && typeof slope === "number");
    if (slopes !== undefined && !fits) throw new UserError(`its "${side}" must be ${sizeOf(spec)} numbers`);
  }
}

/** Where no handle was set: level at an end or a peak, and otherwise the harmonic mean, which never overshoots. */
export function slopesOf(
  spec: Field,
  keys: readonly Key[],
  at: number,
  side: "in" | "out",
): readonly number[] {
  const [before, key, after] = [keys[at - 1], keys[at] as Key, keys[at + 1]];
  const own = key[side];
  if (own) return own;
  const slope = (from: Key | undefined, to: Key | undefined, part: number): number =>
    from && to
      ? ((numbersOf(spec, to.value)[part] as number) - (numbersOf(spec, from.value)[part] as number)) /
        (to.time - from.time)
      : 0;
  return numbersOf(spec, key.value).map((_, part) => {
    const [first, second] = [slope(before, key, part), slope(key, after, part)];
    return first * second > 0 ? (2 * first * second) / (first + second) : 0;
  });
}

function turnsOf(keys: readonly Key[]): number[][] {
  const turns: number[][] = [];
  for (const { value } of keys) {
    const turn = turnOf(value as number[]);
    const isFarSide = dotOfTurns(turn, 0, turns.at(-1) ?? turn, 0) < 0;
    turns.push(isFarSide ? turn.map((part) => -part) : turn);
  }
  return turns;
}

/** A handle is set in degrees a second. One that is not set follows the turns themselves, which have no seam. */
function turnSlopes(
  spec: Field,
  keys: readonly Key[],
  turns: readonly number[][],
  side: "in" | "out",
): number[] {
  const asTurns = keys.map(({ time }, at) => ({ time, value: turns[at] as number[] }));
  return keys.flatMap((key, at) => {
    const [turn, own] = [turns[at] as number[], key[side]];
    if (!own) return slopesOf(spec, asTurns, at, side);
    const moment = 1e-4;
    const later = turnOf(
      (key.value as number[]).map((angle, axis) => angle + (own[axis] as number) * moment),
    );
    const sign = dotOfTurns(later, 0, turn, 0) < 0 ? -1 : 1;
    return later.map((part, index) => (part * sign - (turn[index] as number)) / moment);
  });
}

/** Undefined for a track with no keys. It throws what is wrong with one that can't be played. */
export function channelOf(registry: Registry, track: Track): Channel | undefined {
  const { node, keys, shortest } = track;
  const path = track.path.split(".");
  const spec = animatableField(registry, path);
  if (!spec) throw new UserError("nothing of that name can be animated");
  for (const [at, key] of keys.entries()) {
    try {
      checkKey(key, spec, keys[at - 1]?.time ?? -1);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`key ${at + 1} is wrong, as ${error.message}`) : error;
    }
  }
  if (keys.length === 0) return undefined;
  const times = keys.map(({ time }) => time);
  const shapes = Uint8Array.from(keys, ({ shape = "linear" }) => SHAPES[shape]);
  const plain = { node, path, spec, times, shapes, isTurn: false, size: sizeOf(spec) };
  if (plain.size === 0) return { ...plain, values: [], states: keys.map(({ value }) => value) };
  const turns = shortest && track.path === "rotation" ? turnsOf(keys) : undefined;
  const slopesOn = (side: "in" | "out"): number[] =>
    turns ? turnSlopes(spec, keys, turns, side) : keys.flatMap((_, at) => slopesOf(spec, keys, at, side));
  const slopes = shapes.includes(CUBIC) ? { in: slopesOn("in"), out: slopesOn("out") } : undefined;
  if (turns) return { ...plain, slopes, size: 4, isTurn: true, values: turns.flat() };
  return { ...plain, slopes, values: keys.flatMap(({ value }) => numbersOf(spec, value)) };
}
