import type { KeyboardEvent } from "react";
import type { CurveKey } from "../../document/index.ts";
import { chordOf } from "../../editor/index.ts";
import { keyInputOf } from "../../ui/index.ts";
import type { EffectEditing } from "./effect-editing.ts";
import { duplicate, remove } from "./timeline-actions.ts";
import { curveAt, dragSpan, SPAN_NOUNS, spanAt, withCurve, withKey, withSpan } from "./timeline-edits.ts";

const ARROWS: Readonly<Record<string, readonly [seconds: number, value: number]>> = {
  ArrowLeft: [-0.01, 0],
  ArrowRight: [0.01, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
};

function nudge(editing: EffectEditing, [seconds, value]: readonly [number, number], trims: boolean): void {
  const { effect } = editing;
  const choice = editing.choice.value;
  if (choice.list === "lanes") {
    const curve = curveAt(effect, choice) ?? [];
    const key = curve[choice.key] as CurveKey;
    const moved = { ...key, time: key.time + seconds / effect.duration, value: key.value + value };
    editing.change("Move Key", (before) => withCurve(before, choice, withKey(curve, choice.key, moved)));
  } else if (choice.list && seconds !== 0) {
    const span = spanAt(effect, choice);
    const moved = span && dragSpan(span, trims ? "end" : "whole", seconds, effect.duration);
    editing.change(`${trims ? "Trim" : "Move"} ${SPAN_NOUNS[choice.list]}`, (before) =>
      withSpan(before, choice, moved),
    );
  } else if (value !== 0) editing.choose({ track: choice.track - Math.sign(value) });
}

/** The keys that act on what is chosen in the timeline. */
export function takeEditingKey(event: KeyboardEvent<HTMLElement>, editing: EffectEditing): void {
  if (event.defaultPrevented) return;
  const chord = chordOf(keyInputOf(event.nativeEvent));
  const arrow = ARROWS[event.key];
  if (arrow) nudge(editing, arrow, event.shiftKey);
  else if (chord === "Mod+D") duplicate(editing, editing.choice.value);
  else if (chord === "Delete" || chord === "Backspace") {
    // What has the focus is about to go, and the next key must not reach the scene.
    event.currentTarget.focus();
    remove(editing, editing.choice.value);
  } else return;
  event.preventDefault();
}
