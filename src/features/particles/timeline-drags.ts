// The timeline's drags. They take times and not pointer events, so they are tested with no browser.
import type { Curve, CurveKey } from "../../document/index.ts";
import type { EffectEditing } from "./effect-editing.ts";
import { newSpan, nextPlace } from "./timeline-actions.ts";
import {
  curveAt,
  dragSpan,
  edgesOf,
  type Grip,
  type KeyPlace,
  marksOf,
  SHORTEST_CLIP,
  SPAN_NOUNS,
  type Span,
  type SpanPlace,
  spanAt,
  withCurve,
  withKey,
  withSpan,
} from "./timeline-edits.ts";

/** Where a pointer is over a lane. */
export interface LanePoint {
  readonly time: number;
  /** On a lane of automation. */
  readonly value: number;
  /** The lane's, in pixels, which says how near is near. */
  readonly width: number;
  readonly snaps: boolean;
}

export interface LaneDrag {
  move(to: LanePoint): void;
  release(): void;
  cancel(): void;
}

const NO_DRAG: LaneDrag = { move: () => undefined, release: () => undefined, cancel: () => undefined };

/** Gives how far to shift times that move together. A resting playhead is a mark too. */
export function snapperOf(editing: EffectEditing, except?: Span): (times: number[], at: LanePoint) => number {
  const { effect, transport, scale } = editing;
  const marks = [...marksOf(effect, except), ...(transport.playing.value ? [] : [transport.position])];
  return (times, { snaps, width }) => (snaps ? scale.snap(times, marks, width) : 0);
}

export function beginSpanDrag(
  editing: EffectEditing,
  place: SpanPlace,
  grip: Grip,
  from: LanePoint,
  copies = false,
): LaneDrag {
  const edit = editing.begin(
    `${copies ? "Duplicate" : grip === "whole" ? "Move" : "Trim"} ${SPAN_NOUNS[place.list]}`,
  );
  if (!edit) return NO_DRAG;
  const span = spanAt(editing.effect, place) as Span;
  const snap = snapperOf(editing, copies ? undefined : span);
  const target = copies ? nextPlace(editing, place.track, place.list) : place;
  return {
    move(to) {
      const moved = to.time - from.time;
      const seconds =
        moved +
        snap(
          edgesOf(span, grip).map((edge) => edge + moved),
          to,
        );
      edit.update((effect) => withSpan(effect, target, dragSpan(span, grip, seconds, effect.duration)));
      editing.choose(target);
    },
    release: edit.commit,
    cancel: edit.cancel,
  };
}

/** A drag over an empty part of a track draws a clip. */
export function beginClipDrawing(editing: EffectEditing, track: number, from: LanePoint): LaneDrag {
  const edit = editing.begin("Add Clip");
  if (!edit) return NO_DRAG;
  const { duration } = editing.effect;
  const [place, snap] = [nextPlace(editing, track, "clips"), snapperOf(editing)];
  const timeOf = (at: LanePoint): number => Math.min(Math.max(at.time + snap([at.time], at), 0), duration);
  const clip = newSpan(editing, place, 0, 0);
  return {
    move(to) {
      const [first, second] = [timeOf(from), timeOf(to)];
      const sized = dragSpan(clip, "end", Math.max(Math.abs(second - first), SHORTEST_CLIP), duration);
      edit.update((effect) =>
        withSpan(effect, place, dragSpan(sized, "whole", Math.min(first, second), duration)),
      );
      editing.choose(place);
    },
    release: edit.commit,
    cancel: edit.cancel,
  };
}

const VALUE_STEPS = 20;

/** With no `key` in the place, one is added where the press was. */
export function beginKeyDrag(
  editing: EffectEditing,
  { key, ...lane }: Omit<KeyPlace, "key"> & { readonly key?: number | undefined },
  from: LanePoint,
): LaneDrag {
  const edit = editing.begin(key === undefined ? "Add Key" : "Move Key");
  if (!edit) return NO_DRAG;
  const { duration } = editing.effect;
  const before = curveAt(editing.effect, lane) as Curve;
  const pressed = { time: from.time / duration, value: from.value };
  const place = { ...lane, key: key ?? before.findLastIndex(({ time }) => time <= pressed.time) + 1 };
  const curve = key === undefined ? before.toSpliced(place.key, 0, pressed) : before;
  const [held, snap] = [curve[place.key] as CurveKey, snapperOf(editing)];
  return {
    move(to) {
      const time = held.time * duration + to.time - from.time;
      const free = held.value + to.value - from.value;
      const value = to.snaps ? Math.round(free * VALUE_STEPS) / VALUE_STEPS : free;
      const moved = { ...held, time: (time + snap([time], to)) / duration, value };
      edit.update((effect) => withCurve(effect, place, withKey(curve, place.key, moved)));
      editing.choose(place);
    },
    release: edit.commit,
    cancel: edit.cancel,
  };
}
