import type { KeyboardEvent } from "react";
import { chordOf } from "../../editor/index.ts";
import { FRAME, keyInputOf } from "../../ui/index.ts";
import type { ClipValues } from "./clip.ts";
import {
  chosenKeys,
  chosenTimes,
  EVENT_ROW,
  type KeyId,
  keyId,
  keyTime,
  retimed,
  trackNumber,
  withKeys,
  withoutKeys,
} from "./key-edits.ts";
import type { PanelState } from "./panel-state.ts";

function allKeyIds({ tracks, events }: ClipValues): KeyId[] {
  return [
    ...tracks.flatMap(({ keys }, row) => keys.map(({ time }) => keyId(row, time))),
    ...events.map((_, at) => keyId(EVENT_ROW, at)),
  ];
}

/** A refusal, as while the game runs, goes to the log. */
export function changeClip(
  { clip, editor }: PanelState,
  label: string,
  change: (before: ClipValues) => ClipValues,
): void {
  try {
    clip?.change(label, change);
  } catch (error) {
    editor.log.failure(error);
  }
}

export function addEvent(state: PanelState, time: number): void {
  changeClip(state, "Add Event", (before) => {
    state.animating.chosen.set(new Set([keyId(EVENT_ROW, before.events.length)]));
    return { ...before, events: [...before.events, { time: keyTime(time), signal: "event", value: "" }] };
  });
}

export function deleteChosen(state: PanelState): void {
  const { chosen } = state.animating;
  if (chosen.value.size === 0) return;
  changeClip(state, "Delete Keys", (before) => withoutKeys(before, chosen.value));
  chosen.set(new Set());
}

function nudge(state: PanelState, seconds: number): void {
  const { chosen } = state.animating;
  changeClip(state, "Move Keys", (before) => {
    const { clip, ids } = retimed(
      before,
      chosen.value,
      Math.max(seconds, -(chosenTimes(before, chosen.value)[0] ?? 0)),
    );
    chosen.set(ids);
    return clip;
  });
}

/** The first of them lands on the playhead. */
function paste(state: PanelState): void {
  const { copied, animating } = state;
  const first = copied.reduce((least, { key }) => Math.min(least, key.time), Infinity);
  changeClip(state, "Paste Keys", (before) => {
    const ids = new Set<KeyId>();
    let clip = before;
    for (const { track, key } of copied) {
      const { keys: _keys, ...target } = track;
      const time = keyTime(key.time - first + animating.time.value);
      clip = withKeys(clip, target, [{ ...key, time }]);
      ids.add(keyId(trackNumber(clip, target), time));
    }
    animating.chosen.set(ids);
    return clip;
  });
}

function actionFor(chord: string, state: PanelState, values: ClipValues): (() => unknown) | undefined {
  const { animating, editor } = state;
  const file = state.file.value;
  const copy = (): void => {
    state.copied = chosenKeys(values, animating.chosen.value);
  };
  const step = (frames: number) => () =>
    animating.chosen.value.size > 0 ? nudge(state, frames * FRAME) : state.transport.step(frames);
  const actions: Record<string, (() => unknown) | undefined> = {
    Delete: () => deleteChosen(state),
    Backspace: () => deleteChosen(state),
    Escape: () => animating.chosen.set(new Set()),
    "Mod+A": () => animating.chosen.set(new Set(allKeyIds(values))),
    "Mod+C": copy,
    "Mod+X": () => [copy(), deleteChosen(state)],
    "Mod+V": () => paste(state),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    "Shift+ArrowLeft": step(-10),
    "Shift+ArrowRight": step(10),
    K: () => editor.invoke("animation.key"),
    // A file has a history of its own.
    "Mod+Z": file && (() => file.undo()),
    "Mod+Shift+Z": file && (() => file.redo()),
  };
  return actions[chord];
}

/** The keys that act on what is chosen. None of them may reach the scene, where it would act on nodes. */
export function takeKeyAction(event: KeyboardEvent<HTMLElement>, state: PanelState): void {
  const { values } = state;
  const chord = event.defaultPrevented ? undefined : chordOf(keyInputOf(event.nativeEvent));
  const action = chord && values && actionFor(chord, state, values);
  if (!action) return;
  event.preventDefault();
  event.currentTarget.focus();
  action();
}
