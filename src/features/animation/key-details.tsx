import type { ReactNode } from "react";
import {
  changePart,
  type Field,
  type FieldPlace,
  type Fields,
  field,
  type Json,
  type JsonObject,
  own,
  viewFields,
} from "../../document/index.ts";
import { Button, type FieldWriter, PropertyRows, writerOf } from "../../ui/index.ts";
import { animatableField, sizeOf } from "./animatable.ts";
import { AnimationClip, type ClipValues, KEY_SHAPES, LONGEST_CLIP } from "./clip.ts";
import type { SheetProps } from "./dope-sheet.tsx";
import { changeClip, deleteChosen } from "./key-actions.ts";
import {
  changeKeys,
  chosenEvents,
  chosenKeys,
  chosenTimes,
  EVENT_ROW,
  type KeyId,
  keyId,
  retimed,
} from "./key-edits.ts";
import type { PanelState } from "./panel-state.ts";

const TIME = field.number({ min: 0, max: LONGEST_CLIP, step: 0.005, unit: "s" });
const SHAPE = field.enum({ values: KEY_SHAPES, tooltip: "Of the way to the next key" });
const SHORTEST = field.boolean({
  label: "Short Way",
  tooltip:
    "Turns the shortest way between keys, as a joint should. Off, each angle goes by itself, and can make whole turns",
});
const LENGTH = { duration: { ...AnimationClip.fields.duration, label: "Length" } };
const { time: _time, ...EVENT } = AnimationClip.fields.events.of?.fields ?? {};

type Change = (value: Json) => Json;

function changed(
  state: PanelState,
  clip: ClipValues,
  ids: ReadonlySet<KeyId>,
  name: string,
  change: Change,
): ClipValues {
  if (name === "duration") return { ...clip, duration: change(clip.duration) as number };
  if (name === "time") {
    const [first = 0] = chosenTimes(clip, ids);
    const moved = retimed(clip, ids, (change(first) as number) - first);
    state.animating.chosen.set(moved.ids);
    return moved.clip;
  }
  const keys = chosenKeys(clip, ids);
  if (name === "shortest")
    return {
      ...clip,
      tracks: clip.tracks.map((track, row) =>
        keys.some((one) => one.row === row) ? { ...track, shortest: change(track.shortest) === true } : track,
      ),
    };
  if (keys.length > 0)
    return changeKeys(clip, ids, (key) => ({
      ...key,
      [name]: change(name === "shape" ? (key.shape ?? "linear") : key.value),
    }));
  const events = clip.events.map((event, at) =>
    ids.has(keyId(EVENT_ROW, at))
      ? { ...event, [name]: change(own(event as JsonObject, name) ?? "") }
      : event,
  );
  return { ...clip, events };
}

function writerFor(
  state: PanelState,
  spec: Field,
  { path: [name = "", ...inner], label }: FieldPlace,
): FieldWriter {
  const ids = state.animating.chosen.value;
  return writerOf(() => {
    const edit = state.clip?.begin(`Set ${label}`);
    return {
      get isOpen() {
        return edit?.transaction.isOpen ?? false;
      },
      update: (change) =>
        edit?.update((clip) =>
          changed(state, clip, ids, name, (value) => changePart(spec, value, inner, change) ?? spec.default),
        ),
      commit: () => edit?.transaction.commit(),
      cancel: () => edit?.transaction.cancel(),
    };
  });
}

function subjectOf({ state, values, chosen }: SheetProps): {
  title: string;
  fields: Fields;
  targets: readonly JsonObject[];
} {
  const [keys, events] = [chosenKeys(values, chosen), chosenEvents(values, chosen)];
  const [time = 0] = chosenTimes(values, chosen);
  const count = (list: readonly unknown[], noun: string): string =>
    list.length === 1 ? noun : `${list.length} ${noun}s`;
  if (keys.length === 0 && events.length === 0) return { title: "Clip", fields: LENGTH, targets: [values] };
  if (keys.length === 0)
    return {
      title: count(events, "Event"),
      fields: { time: TIME, ...EVENT },
      targets: events.map((event) => ({ ...event, time })),
    };
  const paths = new Set(keys.map(({ track }) => track.path));
  const [path = ""] = paths;
  const spec = paths.size === 1 ? animatableField(state.editor.registry, path.split(".")) : undefined;
  const { category: _category, shownWhen: _shownWhen, ...plain } = spec ?? TIME;
  return {
    title: count(keys, "Key"),
    fields: {
      time: TIME,
      ...(spec && { value: { ...plain, label: "Value", slider: false } }),
      ...((!spec || sizeOf(spec) > 0) && { shape: SHAPE }),
      ...(spec && path === "rotation" && { shortest: SHORTEST }),
    },
    targets: keys.map(({ key, track }) => ({
      time,
      value: key.value,
      shape: key.shape ?? "linear",
      shortest: track.shortest,
    })),
  };
}

/** The fields of the chosen keys or events, or else of the clip. */
export function KeyDetails(props: SheetProps): ReactNode {
  const { state, values, chosen } = props;
  const { title, fields, targets } = subjectOf(props);
  const hasHandles = chosenKeys(values, chosen).some(({ key }) => key.in ?? key.out);
  const resetHandles = (): void =>
    changeClip(state, "Reset Handles", (clip) =>
      changeKeys(clip, chosen, ({ in: _in, out: _out, ...key }) => key),
    );
  return (
    <aside className="clip-details" aria-label={title}>
      <header>
        <strong className="ellipsis">{title}</strong>
        {hasHandles && <Button label="Reset Handles" tone="quiet" onClick={resetHandles} />}
        {fields !== LENGTH && (
          <Button
            icon="trash"
            tone="quiet"
            title="Delete the chosen keys"
            data-tip-keys="Delete"
            onClick={() => deleteChosen(state)}
          />
        )}
      </header>
      <div className="property-grid" key={[...chosen].length + Object.keys(fields).join()}>
        <PropertyRows
          fields={viewFields(fields, targets)}
          pin={(place) => writerFor(state, fields[place.path[0] ?? ""] as Field, place)}
        />
      </div>
    </aside>
  );
}
