import type { PointerEvent as PressEvent } from "react";
import type { Rectangle } from "../../editor/index.ts";
import { followPress, modifiersOf, type PanelDrag, timeUnder } from "../../ui/index.ts";
import type { ClipValues } from "./clip.ts";
import { chosenTimes, type KeyId, keyId, retimed } from "./key-edits.ts";
import type { PanelState } from "./panel-state.ts";

export interface Edited {
  readonly clip: ClipValues;
  readonly ids?: ReadonlySet<KeyId>;
}

/** One undo step that follows the pointer. `ids` are what is chosen afterwards. */
export function editingDrag(
  state: PanelState,
  label: string,
  edit: (before: ClipValues, event: PointerEvent) => Edited,
): PanelDrag {
  const { chosen } = state.animating;
  const before = chosen.value;
  const editing = state.clip?.begin(label);
  state.isDragging = true;
  const end = (how: "commit" | "cancel") => (): void => {
    editing?.transaction[how]();
    if (how === "cancel") chosen.set(before);
    state.isDragging = false;
    state.fitRuler();
  };
  return {
    move: (event) =>
      editing?.update((values) => {
        const { clip, ids } = edit(values, event);
        if (ids) chosen.set(ids);
        return clip;
      }),
    release: end("commit"),
    cancel: end("cancel"),
  };
}

function marksOf(state: PanelState, { tracks, duration }: ClipValues, moving: ReadonlySet<KeyId>): number[] {
  const still = tracks.flatMap(({ keys }, row) =>
    keys.filter(({ time }) => !moving.has(keyId(row, time))).map(({ time }) => time),
  );
  return [...new Set([0, duration, state.transport.position, ...still])];
}

/** Where a time that is dragged lands: on a tick, the playhead or another key, unless Ctrl is held. */
function timeDragger(
  state: PanelState,
  lane: Element,
  press: { clientX: number },
  grabbed: number,
  moving: ReadonlySet<KeyId>,
): (event: PointerEvent) => number {
  const { scale, values } = state;
  const marks = values ? marksOf(state, values, moving) : [];
  return (event) => {
    // A drag that is meant to go straight up must not jump to a tick.
    if (Math.abs(event.clientX - press.clientX) < 4) return grabbed;
    const time = grabbed + timeUnder(scale, lane, event) - timeUnder(scale, lane, press);
    return modifiersOf(event).mod ? time : time + scale.snap([time], marks, lane.clientWidth);
  };
}

/** A press on some keys chooses them, and a drag moves all that is chosen. `more` changes them further, as a curve's height does. */
export function pressKeys(
  state: PanelState,
  press: PressEvent,
  lane: Element,
  pressed: { readonly ids: readonly KeyId[]; readonly time: number },
  more?: (clip: ClipValues, ids: ReadonlySet<KeyId>, event: PointerEvent) => ClipValues,
): void {
  const { chosen } = state.animating;
  const wasChosen = pressed.ids.every((id) => chosen.value.has(id));
  const adds = press.shiftKey;
  if (!wasChosen) chosen.set(new Set([...(adds ? chosen.value : []), ...pressed.ids]));
  const ids = chosen.value;
  followPress(press.nativeEvent, lane, {
    begin() {
      const landing = timeDragger(state, lane, press, pressed.time, ids);
      return editingDrag(state, "Move Keys", (before, event) => {
        const shift = Math.max(landing(event) - pressed.time, -(chosenTimes(before, ids)[0] ?? 0));
        return retimed(more?.(before, ids, event) ?? before, ids, shift);
      });
    },
    click() {
      if (!adds) chosen.set(new Set(pressed.ids));
      else if (wasChosen) chosen.set(new Set([...ids].filter((id) => !pressed.ids.includes(id))));
    },
  });
}

/** A drag of one end of what is chosen stretches it all about the other. */
export function pressEnd(
  state: PanelState,
  press: PressEvent,
  lane: Element,
  end: number,
  anchor: number,
): void {
  const ids = state.animating.chosen.value;
  followPress(press.nativeEvent, lane, {
    begin() {
      const landing = timeDragger(state, lane, press, end, ids);
      return editingDrag(state, "Stretch Keys", (before, event) => {
        const stretch = Math.max((Math.max(landing(event), 0) - anchor) / (end - anchor), 0.02);
        return retimed(before, ids, anchor * (1 - stretch), stretch);
      });
    },
  });
}

/** Chooses the keys whose marks lie in a box. `show` gets it in the area's own pixels. */
export function pressBox(
  state: PanelState,
  press: PressEvent,
  area: Element,
  show: (box: Rectangle | undefined) => void,
): void {
  const { chosen } = state.animating;
  const before = chosen.value;
  const kept = press.shiftKey ? [...before] : [];
  const within = (
    { clientX, clientY }: { clientX: number; clientY: number },
    { left, top } = area.getBoundingClientRect(),
  ) => ({
    x: clientX - left,
    y: clientY - top,
  });
  const start = within(press);
  const begin = (): PanelDrag => {
    const frame = area.getBoundingClientRect();
    const marks = [...area.querySelectorAll<HTMLElement>("[data-key]")].map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return {
        id: mark.dataset.key as KeyId,
        ...within({ clientX: x + width / 2, clientY: y + height / 2 }, frame),
      };
    });
    return {
      move(event) {
        const now = within(event);
        const min = { x: Math.min(start.x, now.x), y: Math.min(start.y, now.y) };
        const max = { x: Math.max(start.x, now.x), y: Math.max(start.y, now.y) };
        const inside = marks.filter(({ x, y }) => x >= min.x && x <= max.x && y >= min.y && y <= max.y);
        show({ min, max });
        chosen.set(new Set([...kept, ...inside.map(({ id }) => id)]));
      },
      release: () => show(undefined),
      cancel() {
        show(undefined);
        chosen.set(before);
      },
    };
  };
  followPress(press.nativeEvent, area, { begin, click: () => chosen.set(new Set(kept)) });
}
