// What the timeline's gestures and menus do to an effect. Each takes the values and gives new ones.
import type { Curve, CurveKey } from "../../document/index.ts";
import { type Burst, type Clip, type Effect, HIGHEST_LANE_VALUE, type Track } from "./effect.ts";

export type Span = Clip | Burst;
export type SpanList = "clips" | "bursts";

/** A clip or a burst of a track. */
export interface SpanPlace {
  readonly track: number;
  readonly list: SpanList;
  readonly index: number;
}

/** A key of one of a track's lanes. */
export interface KeyPlace {
  readonly track: number;
  readonly list: "lanes";
  readonly index: number;
  readonly key: number;
}

/** What is chosen in the timeline. It is always within one track. */
export type Choice = { readonly track: number; readonly list?: undefined } | SpanPlace | KeyPlace;

/** Where a clip or a burst is held. */
export type Grip = "start" | "whole" | "end";

export const SHORTEST_CLIP = 0.01;
export const SPAN_NOUNS = { clips: "Clip", bursts: "Burst" } as const;

const tidy = (number: number): number => Number(number.toFixed(4)) + 0;
const clamp = (number: number, low: number, high: number): number => Math.max(Math.min(number, high), low);

export function withTrack(effect: Effect, index: number, change: (track: Track) => Partial<Track>): Effect {
  return {
    ...effect,
    tracks: effect.tracks.map((track, at) => (at === index ? { ...track, ...change(track) } : track)),
  };
}

export function spanAt({ tracks }: Effect, { track, list, index }: SpanPlace): Span | undefined {
  return tracks[track]?.[list][index];
}

/** At the list's length it adds one, and with undefined it removes one. */
export function withSpan(effect: Effect, { track, list, index }: SpanPlace, span: Span | undefined): Effect {
  return withTrack(effect, track, (before) => ({
    [list]: (before[list] as readonly Span[]).toSpliced(index, 1, ...(span ? [span] : [])),
  }));
}

/** The times that move when it is held there. */
export function edgesOf({ start, length }: Span, grip: Grip): number[] {
  return grip === "whole" ? [start, start + length] : [grip === "start" ? start : start + length];
}

/** It stays within the effect, and a clip keeps some length. */
export function dragSpan<S extends Span>(span: S, grip: Grip, seconds: number, duration: number): S {
  const { start, length } = span;
  const shortest = "rate" in span ? SHORTEST_CLIP : 0;
  if (grip === "whole") return { ...span, start: tidy(clamp(start + seconds, 0, duration - length)) };
  if (grip === "end") return { ...span, length: tidy(clamp(length + seconds, shortest, duration - start)) };
  const moved = tidy(clamp(start + seconds, 0, start + length - shortest));
  return { ...span, start: moved, length: tidy(start + length - moved) };
}

/** What a drag snaps to: the effect's ends, and the edges of every clip and burst but one. */
export function marksOf({ duration, tracks }: Effect, except?: Span): number[] {
  const spans = tracks
    .flatMap(({ clips, bursts }) => [...clips, ...bursts])
    .filter((span) => span !== except);
  return [0, duration, ...spans.flatMap((span) => edgesOf(span, "whole"))];
}

/** Clips that ran to the old end run to the new one, or a longer loop would have a gap. */
export function followingDuration(before: Effect, after: Effect): Effect {
  if (before.duration === after.duration) return after;
  const follow = (clip: Clip): Clip =>
    tidy(clip.start + clip.length) === before.duration && clip.start < after.duration
      ? { ...clip, length: tidy(after.duration - clip.start) }
      : clip;
  return { ...after, tracks: after.tracks.map((track) => ({ ...track, clips: track.clips.map(follow) })) };
}

/** Each gets a name and a seed of its own, so that a copy's particles don't hide behind the original's. */
export function withNewTracks(effect: Effect, added: readonly Track[], at = effect.tracks.length): Effect {
  const tracks = [...effect.tracks];
  added.forEach((track, offset) => {
    const stem = track.name.replace(/ \d+$/, "");
    let [name, seed] = [track.name, 0];
    for (let number = 2; tracks.some((other) => other.name === name); number++) name = `${stem} ${number}`;
    while (tracks.some((other) => other.seed === seed)) seed++;
    tracks.splice(at + offset, 0, { ...track, name, seed });
  });
  return { ...effect, tracks };
}

/** Another effect's tracks, with their times stretched to this duration if they filled a loop. */
export function tracksFor({ duration }: Effect, source: Effect): Track[] {
  const factor = source.loop || source.duration > duration ? duration / source.duration : 1;
  const fit = <S extends Span>(span: S): S => ({
    ...span,
    start: tidy(span.start * factor),
    length: tidy(span.length * factor),
  });
  return source.tracks.map((track) => ({
    ...track,
    clips: track.clips.map(fit),
    bursts: track.bursts.map(fit),
  }));
}

export function withTrackMoved(effect: Effect, from: number, to: number): Effect {
  const track = effect.tracks[from];
  return track ? { ...effect, tracks: effect.tracks.toSpliced(from, 1).toSpliced(to, 0, track) } : effect;
}

export function curveAt(
  { tracks }: Effect,
  { track, index }: Pick<KeyPlace, "track" | "index">,
): Curve | undefined {
  return tracks[track]?.lanes[index]?.curve;
}

export function withCurve(effect: Effect, { track, index }: KeyPlace, curve: Curve): Effect {
  return withTrack(effect, track, ({ lanes }) => ({
    lanes: lanes.map((lane, at) => (at === index ? { ...lane, curve } : lane)),
  }));
}

/** The key stays between its neighbours, so that it keeps its place in the list. */
export function withKey(curve: Curve, index: number, key: CurveKey): Curve {
  const time = clamp(tidy(key.time), curve[index - 1]?.time ?? 0, curve[index + 1]?.time ?? 1);
  return curve.with(index, { ...key, time, value: tidy(clamp(key.value, 0, HIGHEST_LANE_VALUE)) });
}

/** A lane goes with its last key. */
export function withoutChoice(effect: Effect, choice: Choice): Effect {
  if (!choice.list) return { ...effect, tracks: effect.tracks.toSpliced(choice.track, 1) };
  if (choice.list !== "lanes") return withSpan(effect, choice, undefined);
  const curve = curveAt(effect, choice)?.toSpliced(choice.key, 1) ?? [];
  if (curve.length > 0) return withCurve(effect, choice, curve);
  return withTrack(effect, choice.track, ({ lanes }) => ({ lanes: lanes.toSpliced(choice.index, 1) }));
}

/** The nearest thing to a choice that is still there, as after an undo. */
export function settleChoice(effect: Effect, choice: Choice): Choice {
  const track = clamp(choice.track, 0, effect.tracks.length - 1);
  if (track !== choice.track || !choice.list) return { track };
  const found = choice.list === "lanes" ? curveAt(effect, choice)?.[choice.key] : spanAt(effect, choice);
  return found ? choice : { track };
}
