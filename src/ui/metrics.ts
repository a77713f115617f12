import { Cell } from "../plugin/index.ts";

export interface Metrics {
  /** 1 is the size at which the style sheets are written. */
  readonly scale: number;
  /** Added to the height of each row and control, in pixels at a scale of 1. */
  readonly spacing: number;
}

/** The sizes that the theme sets, for whatever is laid out by code and not by a style sheet. */
export const metrics = new Cell<Metrics>({ scale: 1, spacing: 0 });

/** A length of the style sheets, in CSS pixels. */
export function scaled(pixels: number): number {
  return pixels * metrics.value.scale;
}

/** `--row`, or a row that is `more` taller. It is whole pixels, so that a long list does not drift. */
export function rowHeight(more = 0): number {
  return Math.round(scaled(22 + more + metrics.value.spacing));
}

/** For an inline style or an attribute that is to follow the scale. */
export function rem(pixels: number): string {
  return `${pixels / 16}rem`;
}

export function setMetrics(next: Metrics): void {
  const { style } = document.documentElement;
  const { scale, spacing } = metrics.value;
  style.fontSize = `${16 * next.scale}px`;
  style.setProperty("--spacing", rem(next.spacing));
  style.setProperty("--row", `${Math.round((22 + next.spacing) * next.scale)}px`);
  if (next.scale !== scale || next.spacing !== spacing) metrics.set(next);
}
