import { type ReactNode, useState } from "react";
import {
  type Curve,
  clampToField,
  type Field,
  type Fields,
  field,
  INTERPOLATIONS,
  sampleCurve,
} from "../../document/index.ts";
import type { FieldEditorProps } from "../../ui/index.ts";
import { CurveLine, rangeOf, type ValueRange } from "./curve-pictures.tsx";
import { KeyTrack, type TrackKind } from "./key-track.tsx";

const SCALE_MARK = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function keyFields(
  { min = -Number.MAX_VALUE, max = Number.MAX_VALUE, unit = "" }: Field,
  span: number,
): Fields {
  return {
    time: field.number({ min: 0, max: 1, step: 0.002, slider: false }),
    value: field.number({ min, max, unit, step: span / 500, slider: false }),
    interpolation: field.enum({
      values: INTERPOLATIONS,
      label: "To Next",
      tooltip: "The way to the next key",
    }),
  };
}

function curveKind(spec: Field, curve: Curve, { low, high }: ValueRange): TrackKind {
  const span = high - low;
  // A thousandth of the height or so, which is finer than the pointer can aim.
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(span)), 0), 20);
  const tidy = (value: number): number => clampToField(spec, Number(value.toFixed(decimals)) + 0);
  return {
    noun: "key",
    fields: keyFields(spec, span),
    create(time, height) {
      const { interpolation } = curve.findLast((key) => key.time <= time) ?? {};
      const value = tidy(height === undefined ? sampleCurve(curve, time) : low + height * span);
      return { time, value, ...(interpolation && { interpolation }) };
    },
    raise: (key, height) => ({ ...key, value: tidy((key.value as number) + height * span) }),
    styleOf: (key) => ({ top: `${((high - (key.value as number)) / span) * 100}%` }),
  };
}

export function CurveEditor(props: FieldEditorProps): ReactNode {
  const curve = props.value as Curve;
  // The scale holds still during a drag, or a key that is dragged past the top would slip from the pointer.
  const [held, setHeld] = useState<ValueRange>();
  const range = held ?? rangeOf(props.spec, curve);
  return (
    <div onGotPointerCapture={() => setHeld(range)} onLostPointerCapture={() => setHeld(undefined)}>
      <KeyTrack {...props} kind={curveKind(props.spec, curve, range)}>
        <span className="curve-scale" aria-hidden>
          <span>{SCALE_MARK.format(range.high)}</span>
          <span>{SCALE_MARK.format(range.low)}</span>
        </span>
        <CurveLine curve={curve} range={range} />
      </KeyTrack>
    </div>
  );
}
