import { titleCase } from "../../document/index.ts";
import { BURST_FIELDS, CLIP_FIELDS, type LaneTarget } from "./effect.ts";
import { type EffectEditing, NO_SOLO } from "./effect-editing.ts";
import { PRESETS, type PresetName } from "./presets.ts";
import {
  type Choice,
  dragSpan,
  SPAN_NOUNS,
  type Span,
  type SpanList,
  type SpanPlace,
  spanAt,
  tracksFor,
  withNewTracks,
  withoutChoice,
  withSpan,
  withTrack,
  withTrackMoved,
} from "./timeline-edits.ts";

export function addTracks(editing: EffectEditing, preset: PresetName): void {
  editing.change(
    preset === "basic" ? "Add Track" : `Add ${titleCase(preset)}`,
    (effect) => withNewTracks(effect, tracksFor(effect, PRESETS[preset])),
    { track: editing.effect.tracks.length },
  );
}

export function startFrom(editing: EffectEditing, preset: PresetName): void {
  editing.change(`Start from ${titleCase(preset)}`, () => PRESETS[preset], { track: 0 });
  editing.solo.set(NO_SOLO);
  editing.transport.rewind();
}

export function moveTrack(editing: EffectEditing, from: number, to: number): void {
  editing.change("Reorder Tracks", (effect) => withTrackMoved(effect, from, to), { track: to });
  editing.solo.set(NO_SOLO);
}

export function toggleMute(editing: EffectEditing, track: number): void {
  const muted = !editing.effect.tracks[track]?.muted;
  editing.change(muted ? "Mute Track" : "Unmute Track", (effect) =>
    withTrack(effect, track, () => ({ muted })),
  );
}

/** Where the next clip or burst of a track will be. */
export function nextPlace({ effect }: EffectEditing, track: number, list: SpanList): SpanPlace {
  return { track, list, index: effect.tracks[track]?.[list].length ?? 0 };
}

/** It emits as much as the track's last one. */
export function newSpan(
  { effect }: EffectEditing,
  { track, list }: SpanPlace,
  start: number,
  length: number,
): Span {
  const { clips = [], bursts = [] } = effect.tracks[track] ?? {};
  return list === "clips"
    ? { start, length, rate: clips.at(-1)?.rate ?? CLIP_FIELDS.rate.default }
    : { start, length, count: bursts.at(-1)?.count ?? BURST_FIELDS.count.default };
}

export function addSpan(editing: EffectEditing, track: number, list: SpanList, time: number): void {
  const { duration } = editing.effect;
  const place = nextPlace(editing, track, list);
  const span = dragSpan(
    newSpan(editing, place, 0, list === "clips" ? duration / 4 : 0),
    "whole",
    time,
    duration,
  );
  editing.change(`Add ${SPAN_NOUNS[list]}`, (effect) => withSpan(effect, place, span), place);
}

export function addLane(editing: EffectEditing, track: number, target: LaneTarget): void {
  const lane = { target, curve: [0, 1].map((time) => ({ time, value: 1 })) };
  editing.change(
    `Automate ${titleCase(target)}`,
    (effect) => withTrack(effect, track, ({ lanes }) => ({ lanes: [...lanes, lane] })),
    { track },
  );
}

export function removeLane(editing: EffectEditing, track: number, index: number): void {
  editing.change(
    "Remove Lane",
    (effect) => withTrack(effect, track, ({ lanes }) => ({ lanes: lanes.toSpliced(index, 1) })),
    { track },
  );
}

export function remove(editing: EffectEditing, choice: Choice): void {
  const noun = choice.list === "lanes" ? "Key" : choice.list ? SPAN_NOUNS[choice.list] : "Track";
  editing.change(`Delete ${noun}`, (effect) => withoutChoice(effect, choice), { track: choice.track });
}

/** A track's copy comes below it, and a clip's or a burst's after it. */
export function duplicate(editing: EffectEditing, choice: Choice): void {
  const { effect } = editing;
  const track = effect.tracks[choice.track];
  if (!track || choice.list === "lanes") return;
  if (!choice.list) {
    const below = choice.track + 1;
    editing.change("Duplicate Track", (before) => withNewTracks(before, [track], below), { track: below });
    return;
  }
  const span = spanAt(effect, choice) as Span;
  const place = nextPlace(editing, choice.track, choice.list);
  const copy = dragSpan(span, "whole", span.length || effect.duration / 10, effect.duration);
  editing.change(`Duplicate ${SPAN_NOUNS[choice.list]}`, (before) => withSpan(before, place, copy), place);
}
