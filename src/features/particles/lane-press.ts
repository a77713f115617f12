import type { MouseEvent as ReactMouseEvent, PointerEvent as ReactPointerEvent } from "react";
import { followPress, modifiersOf, type TimeScale, timeUnder } from "../../ui/index.ts";
import type { LaneDrag, LanePoint } from "./timeline-drags.ts";

interface LanePress {
  readonly scale: TimeScale;
  /** The value at the top of a lane of automation. */
  readonly top?: number;
  readonly atOnce?: boolean;
  begin(from: LanePoint): LaneDrag;
}

/** The box that times, and a curve's values, are laid out in. */
function laneOf({ currentTarget }: ReactMouseEvent): Element {
  const lane = currentTarget.closest(".vfx-lane") as Element;
  return lane.querySelector(".vfx-plot") ?? lane;
}

function pointIn(lane: Element, scale: TimeScale, event: MouseEvent, top: number): LanePoint {
  const { width, height, bottom } = lane.getBoundingClientRect();
  const value = ((bottom - event.clientY) / height) * top;
  return { time: timeUnder(scale, lane, event), value, width, snaps: !modifiersOf(event).mod };
}

export function lanePointOf(event: ReactMouseEvent, scale: TimeScale): LanePoint {
  return pointIn(laneOf(event), scale, event.nativeEvent, 0);
}

/** Follows a left press on a lane, or on something in one, and gives its drag times in place of pixels. */
export function followLanePress(
  press: ReactPointerEvent,
  { scale, top = 0, atOnce = false, begin }: LanePress,
): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const lane = laneOf(press);
  const from = pointIn(lane, scale, press.nativeEvent, top);
  followPress(press.nativeEvent, lane, {
    atOnce,
    begin() {
      const drag = begin(from);
      return { ...drag, move: (event) => drag.move(pointIn(lane, scale, event, top)) };
    },
  });
}
