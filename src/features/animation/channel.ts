import type { Field, Json } from "../../document/index.ts";
import { dotOfTurns } from "./turns.ts";

export const [STEP, LINEAR, CUBIC] = [0, 1, 2] as const;

/** The keys of one value, ready to be sampled. Imported and authored clips both become these. */
export interface Channel {
  /** Names from the Animator's node, or the inner id of a model's own node. */
  readonly node: readonly string[] | string;
  readonly path: readonly string[];
  readonly spec: Field;
  /** The numbers in each key: four for a turn, and none for a value that can't be blended. */
  readonly size: number;
  readonly isTurn: boolean;
  /** At least one, in order. */
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  /** In place of `values`, where the size is zero. */
  readonly states?: readonly Json[];
  /** Of the way from each key to the next. */
  readonly shapes: Uint8Array;
  /** Per second, laid out as `values` is. Only cubic ways read them. */
  readonly slopes?: { readonly in: ArrayLike<number>; readonly out: ArrayLike<number> } | undefined;
}

/** The last key at or before a time, or else the first. */
export function keyAt({ times }: Channel, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((times[middle] as number) <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function turnBetween(values: ArrayLike<number>, from: number, along: number, out: Float64Array): void {
  const dot = dotOfTurns(values, from, values, from + 4);
  let [before, after] = [1 - along, along];
  // Turns that are this close are as good as on a straight line.
  if (Math.abs(dot) < 0.9995) {
    const angle = Math.acos(Math.abs(dot));
    before = Math.sin(before * angle) / Math.sin(angle);
    after = Math.sin(after * angle) / Math.sin(angle);
  }
  if (dot < 0) after = -after;
  for (let part = 0; part < 4; part++)
    out[part] = (values[from + part] as number) * before + (values[from + 4 + part] as number) * after;
}

/** Before the first key and after the last, a value holds still. */
export function sample(channel: Channel, time: number, out: Float64Array): void {
  const { times, values, size, slopes } = channel;
  const key = keyAt(channel, time);
  const from = key * size;
  const span = key + 1 < times.length ? (times[key + 1] as number) - (times[key] as number) : 0;
  const along = span > 0 ? (time - (times[key] as number)) / span : 0;
  const shape = along > 0 ? channel.shapes[key] : STEP;
  if (shape === LINEAR && channel.isTurn) {
    turnBetween(values, from, along, out);
    return;
  }
  const eased = shape === STEP ? 0 : shape === LINEAR ? along : along * along * (3 - 2 * along);
  for (let part = 0; part < size; part++) {
    const start = values[from + part] as number;
    let value = eased === 0 ? start : start + ((values[from + size + part] as number) - start) * eased;
    if (shape === CUBIC && slopes) {
      const bend =
        (slopes.out[from + part] as number) * (1 - along) - (slopes.in[from + size + part] as number) * along;
      value += bend * span * along * (1 - along);
    }
    out[part] = value;
  }
}

/** True if it has this one value throughout, as exporters write for every joint that a clip leaves alone. */
export function holdsOnly({ values, size, isTurn, slopes }: Channel, value: ArrayLike<number>): boolean {
  for (let at = 0; at < values.length; at += size) {
    const sign = isTurn && dotOfTurns(values, at, value, 0) < 0 ? -1 : 1;
    for (let part = 0; part < size; part++) {
      const wanted = value[part] as number;
      if (Math.abs((values[at + part] as number) * sign - wanted) > 1e-5 * Math.max(Math.abs(wanted), 1))
        return false;
      if (slopes && (slopes.in[at + part] || slopes.out[at + part])) return false;
    }
  }
  return size > 0;
}
