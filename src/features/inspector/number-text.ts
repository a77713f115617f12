import type { Field } from "../../document/index.ts";

const MOST_DECIMALS = 4;

/** A number as a field shows it at rest: with as many decimals as fit in `width` characters. */
export function numberText(spec: Field, value: number, width: number): string {
  const whole = Math.trunc(Math.abs(value)).toString().length + (value < 0 ? 1 : 0);
  if (whole > width) return value.toExponential(1).replace("+", "");
  const room = Math.min(Math.max(width - whole - 1, 0), MOST_DECIMALS);
  const rounded = Number(value.toFixed(room)) + 0;
  const needed = String(rounded).split(".")[1]?.length ?? 0;
  const usual = spec.integer || spec.unit === "°" || spec.unit === "px" ? 0 : 2;
  return rounded.toFixed(Math.min(Math.max(needed, usual), room));
}

/** What one pixel of scrubbing adds. */
export function scrubStep(spec: Field): number {
  return spec.step ?? (spec.integer ? 0.1 : 0.01);
}

/** What an arrow key adds: the round number nearest to five pixels of scrubbing. */
export function keyStep(spec: Field, fine: boolean): number {
  const step = 10 ** (Math.round(Math.log10(scrubStep(spec) * 5)) - (fine ? 1 : 0));
  return spec.integer ? Math.max(step, 1) : step;
}

/** Over a longer range, one pixel of a slider would jump past most useful values. */
const LONGEST_SLIDER = 360;

export function hasSlider({ min, max, slider }: Field): boolean {
  return min !== undefined && max !== undefined && max > min && (slider ?? max - min <= LONGEST_SLIDER);
}

/** The round number at a fraction of a slider's length. It has a hundred to a thousand stops. */
export function sliderValue({ min = 0, max = 1 }: Field, fraction: number): number {
  const step = 10 ** (Math.floor(Math.log10(max - min)) - 2);
  return Number((Math.round((min + fraction * (max - min)) / step) * step).toPrecision(12)) + 0;
}
