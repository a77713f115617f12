// Edits of a clip as plain values. A key is known by its track and its time, which no other key of the track has.
import type { Json } from "../../document/index.ts";
import { type ClipEvent, type ClipValues, type Key, LONGEST_CLIP, type Track } from "./clip.ts";

/** The row of the events, in place of a track's number. An event is known by its place in their list. */
export const EVENT_ROW = -1;

export type KeyId = `${number} ${number}`;
export type TrackTarget = Omit<Track, "keys">;

export function keyId(track: number, timeOrEvent: number): KeyId {
  return `${track} ${timeOrEvent}`;
}

/** Times that differ by less are one time. */
export function keyTime(seconds: number): number {
  return Number(Math.min(Math.max(seconds, 0), LONGEST_CLIP).toFixed(4)) + 0;
}

export function trackNumber({ tracks }: ClipValues, { node, path }: Pick<Track, "node" | "path">): number {
  return tracks.findIndex(
    (track) =>
      track.path === path &&
      track.node.length === node.length &&
      track.node.every((name, at) => name === node[at]),
  );
}

/** Of keys at one time, the last stays. */
function inOrder(keys: readonly Key[]): Key[] {
  return [...new Map(keys.map((key) => [key.time, key])).values()].sort((a, b) => a.time - b.time);
}

/** A clip grows to hold a key that is put past its end. */
function reaching(clip: ClipValues, times: readonly number[]): ClipValues {
  return { ...clip, duration: times.reduce((last, time) => Math.max(last, time), clip.duration) };
}

export function withKeys(clip: ClipValues, target: TrackTarget, keys: readonly Key[]): ClipValues {
  const at = trackNumber(clip, target);
  const track = clip.tracks[at] ?? { ...target, keys: [] };
  const next = { ...track, keys: inOrder([...track.keys, ...keys]) };
  const tracks = at < 0 ? [...clip.tracks, next] : clip.tracks.with(at, next);
  return reaching(
    { ...clip, tracks },
    keys.map(({ time }) => time),
  );
}

/** A key that is there keeps its shape and handles, and a new one takes the shape of the way that it is on. */
export function withValueKeyed(
  clip: ClipValues,
  target: TrackTarget,
  seconds: number,
  value: Json,
): ClipValues {
  const time = keyTime(seconds);
  const keys = clip.tracks[trackNumber(clip, target)]?.keys ?? [];
  const here = keys.find((key) => Math.abs(key.time - time) < 1e-3);
  const shape = (keys.findLast((key) => key.time < time) ?? keys[0])?.shape;
  return withKeys(clip, target, [here ? { ...here, value } : { time, value, ...(shape && { shape }) }]);
}

export interface ChosenKey {
  readonly id: KeyId;
  readonly row: number;
  readonly track: Track;
  readonly key: Key;
}

export function chosenKeys({ tracks }: ClipValues, ids: ReadonlySet<KeyId>): ChosenKey[] {
  return tracks.flatMap((track, row) =>
    track.keys.flatMap((key) =>
      ids.has(keyId(row, key.time)) ? { id: keyId(row, key.time), row, track, key } : [],
    ),
  );
}

export function chosenEvents({ events }: ClipValues, ids: ReadonlySet<KeyId>): ClipEvent[] {
  return events.filter((_, at) => ids.has(keyId(EVENT_ROW, at)));
}

export function chosenTimes(clip: ClipValues, ids: ReadonlySet<KeyId>): number[] {
  const all = [...chosenKeys(clip, ids).map(({ key }) => key), ...chosenEvents(clip, ids)];
  return [...new Set(all.map(({ time }) => time))].sort((a, b) => a - b);
}

/** Undefined takes a key away. A changed key that lands on another takes its place. Untouched tracks stay the same objects. */
export function changeKeys(
  clip: ClipValues,
  ids: ReadonlySet<KeyId>,
  change: (key: Key, row: number) => Key | undefined,
): ClipValues {
  const times: number[] = [];
  const tracks = clip.tracks.map((track, row) => {
    const chosen = track.keys.filter(({ time }) => ids.has(keyId(row, time)));
    if (chosen.length === 0) return track;
    const changed = chosen.flatMap((key) => change(key, row) ?? []);
    for (const { time } of changed) times.push(time);
    return {
      ...track,
      keys: inOrder([...track.keys.filter(({ time }) => !ids.has(keyId(row, time))), ...changed]),
    };
  });
  return reaching({ ...clip, tracks }, times);
}

/** A track with no keys left goes too. */
export function withoutKeys(clip: ClipValues, ids: ReadonlySet<KeyId>): ClipValues {
  const { tracks } = changeKeys(clip, ids, () => undefined);
  return {
    ...clip,
    tracks: tracks.filter(({ keys }) => keys.length > 0),
    events: clip.events.filter((_, at) => !ids.has(keyId(EVENT_ROW, at))),
  };
}

/** Each time becomes `time × stretch + shift`. Handles are stretched with it, so that the curve keeps its shape. */
export function retimed(
  clip: ClipValues,
  ids: ReadonlySet<KeyId>,
  shift: number,
  stretch = 1,
): { clip: ClipValues; ids: Set<KeyId> } {
  const move = (time: number): number => keyTime(time * stretch + shift);
  const moved = new Set([...ids].filter((id) => id.startsWith(`${EVENT_ROW} `)));
  const next = changeKeys(clip, ids, (key, row) => {
    moved.add(keyId(row, move(key.time)));
    const handles = (["in", "out"] as const).flatMap((side) =>
      key[side] ? [[side, key[side].map((slope) => slope / stretch)]] : [],
    );
    return { ...key, ...Object.fromEntries(handles), time: move(key.time) };
  });
  const events = next.events.map((event, at) =>
    ids.has(keyId(EVENT_ROW, at)) ? { ...event, time: move(event.time) } : event,
  );
  return {
    clip: reaching(
      { ...next, events },
      chosenEvents({ ...next, events }, ids).map(({ time }) => time),
    ),
    ids: moved,
  };
}
