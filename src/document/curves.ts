import { type Curve, type CurveKey, type Gradient, type GradientStop, srgbChannels } from "./field.ts";

/** Red, green and blue in sRGB, then opacity, each from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

/** The last key at or before a time, or the first key if there is none. */
function indexAt(keys: readonly { readonly time: number }[], time: number): number {
  return Math.max(
    keys.findLastIndex((key) => key.time <= time),
    0,
  );
}

function slopeBetween(from: CurveKey | undefined, to: CurveKey | undefined): number {
  return from && to && to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

/** The harmonic mean of the slopes on either side, and level at a peak or an end: so it never overshoots a key. */
function tangentAt(curve: Curve, index: number): number {
  const before = slopeBetween(curve[index - 1], curve[index]);
  const after = slopeBetween(curve[index], curve[index + 1]);
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** A curve's value at a time from 0 to 1. Before its first key and after its last, it is level. */
export function sampleCurve(curve: Curve, time: number): number {
  const index = indexAt(curve, time);
  const from = curve[index] as CurveKey;
  const to = curve[index + 1];
  if (!to || time <= from.time || from.interpolation === "step") return from.value;
  const span = to.time - from.time;
  const along = (time - from.time) / span;
  const rise = to.value - from.value;
  if (from.interpolation === "linear") return from.value + rise * along;
  const left = 1 - along;
  const bend = span * along * left * (tangentAt(curve, index) * left - tangentAt(curve, index + 1) * along);
  return from.value + rise * along * along * (3 - 2 * along) + bend;
}

function channelsOf({ color, alpha = 1 }: GradientStop): Rgba {
  return [...srgbChannels(color), alpha];
}

/** A gradient's colour at a time from 0 to 1, blended in sRGB. */
export function sampleGradient(gradient: Gradient, time: number): Rgba {
  const index = indexAt(gradient, time);
  const from = gradient[index] as GradientStop;
  const to = gradient[index + 1];
  const start = channelsOf(from);
  if (!to || time <= from.time) return start;
  const end = channelsOf(to);
  const along = (time - from.time) / (to.time - from.time);
  const blend = (channel: 0 | 1 | 2 | 3): number => start[channel] + (end[channel] - start[channel]) * along;
  return [blend(0), blend(1), blend(2), blend(3)];
}
