import { type ReactNode, useCallback } from "react";
import {
  type Curve,
  type CurveKey,
  type FieldPlace,
  type Fields,
  field,
  INTERPOLATIONS,
  type Json,
  type JsonObject,
  titleCase,
  viewFields,
} from "../../document/index.ts";
import { type FieldWriter, narrowWriter, type PinField, PropertyRows, useSignal } from "../../ui/index.ts";
import { BURST_FIELDS, CLIP_FIELDS, HIGHEST_LANE_VALUE, ParticleEffect, TRACK_FIELDS } from "./effect.ts";
import "./particles.css";
import type { EditingProps } from "./timeline.tsx";
import { curveAt, type KeyPlace, SPAN_NOUNS, spanAt, withKey } from "./timeline-edits.ts";

interface SectionProps {
  readonly title: string;
  readonly fields: Fields;
  readonly values: JsonObject | undefined;
  readonly pin: PinField;
}

function Section({ title, fields, values, pin }: SectionProps): ReactNode {
  return (
    <section className="vfx-section" aria-label={title}>
      <h3 className="ellipsis">{title}</h3>
      <div className="property-grid">
        <PropertyRows fields={viewFields(fields, [values])} pin={pin} />
      </div>
    </section>
  );
}

/** The rows of the part of an effect at a path, such as "tracks.0". */
function Part({
  editing,
  path,
  ...section
}: EditingProps & Omit<SectionProps, "pin"> & { readonly path: string }): ReactNode {
  const pin = useCallback(
    (place: FieldPlace) =>
      editing.pin({ ...place, path: [...path.split(".").filter(Boolean), ...place.path] }),
    [editing, path],
  );
  // Keyed, so that half-typed text never goes to another track.
  return <Section key={path} {...section} pin={pin} />;
}

function KeySection({ editing, place }: EditingProps & { readonly place: KeyPlace }): ReactNode {
  const { duration, tracks } = editing.effect;
  const fields: Fields = {
    time: field.number({ min: 0, max: duration, step: 0.01, unit: "s", slider: false }),
    value: field.number({ min: 0, max: HIGHEST_LANE_VALUE, step: 0.01, unit: "×", slider: false }),
    interpolation: field.enum({ values: INTERPOLATIONS, label: "To Next" }),
  };
  const inSeconds = (key: CurveKey): CurveKey => ({ ...key, time: Number((key.time * duration).toFixed(3)) });
  const path = ["tracks", String(place.track), "lanes", String(place.index), "curve"];
  const pin = ({ path: [name = ""], label }: FieldPlace): FieldWriter =>
    narrowWriter(editing.pin({ path, label }), (change) => (before) => {
      const key = (before as Curve)[place.key] as CurveKey;
      const value = change(((inSeconds(key) as JsonObject)[name] ?? fields[name]?.default) as Json);
      return withKey(before as Curve, place.key, {
        ...key,
        [name]: name === "time" ? Number(value) / duration : value,
      });
    });
  const key = curveAt(editing.effect, place)?.[place.key];
  const title = `${titleCase(tracks[place.track]?.lanes[place.index]?.target ?? "")} Key`;
  return <Section title={title} fields={fields} values={key && inSeconds(key)} pin={pin} />;
}

/** The values of the effect, of what is chosen in its timeline, and of that one's track. */
export function Properties({ editing }: EditingProps): ReactNode {
  useSignal(editing.plan, editing.choice);
  const { effect } = editing;
  const choice = editing.choice.value;
  const track = effect.tracks[choice.track];
  const path = `tracks.${choice.track}`;
  return (
    <div className="vfx-properties">
      <Part editing={editing} path="" title="Effect" fields={ParticleEffect.fields} values={effect} />
      {choice.list === "lanes" && (
        <KeySection key={JSON.stringify(choice)} editing={editing} place={choice} />
      )}
      {choice.list && choice.list !== "lanes" && (
        <Part
          editing={editing}
          path={`${path}.${choice.list}.${choice.index}`}
          title={SPAN_NOUNS[choice.list]}
          fields={choice.list === "clips" ? CLIP_FIELDS : BURST_FIELDS}
          values={spanAt(effect, choice)}
        />
      )}
      {track && <Part editing={editing} path={path} title="Track" fields={TRACK_FIELDS} values={track} />}
    </div>
  );
}
