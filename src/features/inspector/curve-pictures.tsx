import type { CSSProperties, ReactNode } from "react";
import { type Curve, type Field, type Gradient, sampleCurve, sampleGradient } from "../../document/index.ts";
import type { FieldEditorProps } from "../../ui/index.ts";

export interface ValueRange {
  readonly low: number;
  readonly high: number;
}

/** Even steps, and the times at and just before each key, which keep corners and jumps sharp. */
function sampleTimes(keys: Curve | Gradient, steps: number): number[] {
  return [
    ...Array.from({ length: steps + 1 }, (_, index) => index / steps),
    ...keys.flatMap(({ time }) => [Math.max(time - 1e-6, 0), time]),
  ].sort((a, b) => a - b);
}

/** The field's own range if it has one. Otherwise 0 to 1, widened to hold every key. */
export function rangeOf({ min, max }: Field, curve: Curve): ValueRange {
  const values = curve.map(({ value }) => value);
  const low = min ?? Math.min(0, ...values);
  const high = max ?? Math.max(1, ...values);
  return { low, high: high > low ? high : low + 1 };
}

export function CurveLine({
  curve,
  range: { low, high },
}: {
  readonly curve: Curve;
  readonly range: ValueRange;
}): ReactNode {
  const points = sampleTimes(curve, 96).map(
    (time) => `${time},${(high - sampleCurve(curve, time)) / (high - low)}`,
  );
  return (
    <svg className="curve-picture" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      <polyline points={points.join(" ")} />
    </svg>
  );
}

/** CSS blends translucent colours differently from `sampleGradient`, so it is given samples and not the stops. */
export function GradientBand({ gradient }: { readonly gradient: Gradient }): ReactNode {
  const stops = sampleTimes(gradient, 16).map((time) => {
    const [red, green, blue, alpha] = sampleGradient(gradient, time);
    return `color(srgb ${red} ${green} ${blue} / ${alpha}) ${time * 100}%`;
  });
  return (
    <span
      className="gradient-picture"
      style={{ "--stops": `linear-gradient(90deg, ${stops.join()})` } as CSSProperties}
    />
  );
}

const MIXED = <span className="mixed-picture">Mixed</span>;

export function CurvePicture({ spec, value, mixed: [mixed] }: FieldEditorProps): ReactNode {
  return mixed ? MIXED : <CurveLine curve={value as Curve} range={rangeOf(spec, value as Curve)} />;
}

export function GradientPicture({ value, mixed: [mixed] }: FieldEditorProps): ReactNode {
  return mixed ? MIXED : <GradientBand gradient={value as Gradient} />;
}
