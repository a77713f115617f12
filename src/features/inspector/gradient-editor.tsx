import type { ReactNode } from "react";
import { field, type Gradient, type GradientStop, sampleGradient } from "../../document/index.ts";
import type { FieldEditorProps } from "../../ui/index.ts";
import { GradientBand } from "./curve-pictures.tsx";
import { KeyTrack, type TrackKind } from "./key-track.tsx";

const STOP_FIELDS = {
  time: field.number({ min: 0, max: 1, step: 0.002, slider: false }),
  color: field.color(),
  alpha: field.number({ default: 1, min: 0, max: 1, step: 0.005, label: "Opacity" }),
};

function stopAt(gradient: Gradient, time: number): GradientStop {
  const [red, green, blue, alpha] = sampleGradient(gradient, time);
  const digits = [red, green, blue].map((channel) =>
    Math.round(channel * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return { time, color: `#${digits.join("")}`, ...(alpha < 1 && { alpha: Number(alpha.toFixed(3)) }) };
}

export function GradientEditor(props: FieldEditorProps): ReactNode {
  const gradient = props.value as Gradient;
  const kind: TrackKind = {
    noun: "stop",
    fields: STOP_FIELDS,
    create: (time) => stopAt(gradient, time),
    styleOf: ({ color }) => ({ background: color as string }),
  };
  return (
    <KeyTrack {...props} kind={kind}>
      <GradientBand gradient={gradient} />
    </KeyTrack>
  );
}
