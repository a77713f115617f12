import { Color } from "three";
import type { Theme } from "./theme.ts";

export function luminance(color: string): number {
  const { r, g, b } = new Color(color);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** As WCAG defines it: from 1 for equal colours to 21 for black and white. */
export function contrast(a: string, b: string): number {
  const [one, other] = [luminance(a), luminance(b)];
  return (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05);
}

const READABLE = 4.5;
const INKS = ["text", "soft", "dim", "accent", "amber", "green", "clay", "red", "prefab"] as const;
const PAIRS = [
  ...INKS.flatMap((ink) =>
    (["panel", "well", "raised", "void"] as const).map((paper) => [ink, paper] as const),
  ),
  ...(["axisX", "axisY", "axisZ"] as const).map((axis) => ["void", axis] as const),
  ["text", "selected"],
  ["accent", "selected"],
  ["prefab", "prefabRow"],
] as const;

/** The text colour and the ground that are hardest to tell apart, if any are too close. */
export function hardestToRead(theme: Theme): readonly [string, string] | undefined {
  const ratio = ([ink, paper]: (typeof PAIRS)[number]): number => contrast(theme[ink], theme[paper]);
  return PAIRS.filter((pair) => ratio(pair) < READABLE).sort((a, b) => ratio(a) - ratio(b))[0];
}
