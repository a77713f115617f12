import {
  type CSSProperties,
  type PointerEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useRef,
} from "react";
import { scaled } from "./metrics.ts";
import { modifiersOf } from "./platform.ts";
import { followPress } from "./pointer-drag.ts";
import { useDerived, useSignal } from "./subscriptions.ts";
import { type TimeScale, tidyTime } from "./time-scale.ts";
import type { Transport } from "./transport.ts";
import { useSize } from "./use-size.ts";

export interface TimelineProps {
  readonly transport: Transport;
  readonly scale: TimeScale;
}

/** Puts an element at a time, or over a stretch of it, within a box that is as wide as the ruler. */
export function timeStyle(scale: TimeScale, start: number, length?: number): CSSProperties {
  const left = `${scale.shareOf(start) * 100}%`;
  return length === undefined ? { left } : { left, width: `${(length / scale.span) * 100}%` };
}

/** The time under a pointer, over an element that is as wide as the ruler. */
export function timeUnder(
  scale: TimeScale,
  lane: Element,
  { clientX }: { readonly clientX: number },
): number {
  const { left, width } = lane.getBoundingClientRect();
  return scale.timeAt((clientX - left) / width);
}

/** Within `area`, Ctrl with the wheel zooms about the pointer, and Shift or a sideways wheel pans. */
export function useTimeWheel(area: RefObject<HTMLElement | null>, scale: TimeScale): void {
  useEffect(() => {
    const element = area.current;
    const onWheel = (event: WheelEvent): void => {
      const ruler = element?.querySelector(".time-ruler");
      if (!ruler) return;
      const { left, width } = ruler.getBoundingClientRect();
      const { deltaX, deltaY, shiftKey, ctrlKey, clientX, target } = event;
      const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33;
      if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) scale.pan(((deltaX || deltaY) * pixels) / width);
      else if (ctrlKey || modifiersOf(event).mod || ruler.contains(target as Node))
        scale.zoom(2 ** ((-deltaY * pixels) / 300), Math.max((clientX - left) / width, 0));
      else return;
      event.preventDefault();
    };
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [area, scale]);
}

/** A line at the transport's position, down its positioned parent. Nothing else renders as it moves. */
export function Playhead({ transport, scale }: TimelineProps): ReactNode {
  const share = useDerived([transport.time, transport.length, scale.changed], () =>
    scale.shareOf(transport.position),
  );
  return <div className="playhead" style={{ translate: `${share * 100}%` }} />;
}

const DIGIT_WIDTH = 6;

function Ticks({ scale, width }: { readonly scale: TimeScale; readonly width: number }): ReactNode {
  useSignal(scale.changed);
  const { label, tick } = scale.steps(width);
  const first = Math.max(Math.ceil(scale.start / tick), 0);
  const count = Math.floor(scale.timeAt(1) / tick) - first + 1;
  return Array.from({ length: count }, (_, index) => first + index).map((number) => {
    const text = number % Math.round(label / tick) === 0 ? String(tidyTime(number * tick)) : "";
    const room = (1 - scale.shareOf(number * tick)) * width;
    const isAtEnd = text !== "" && room < scaled(text.length * DIGIT_WIDTH + 4);
    return (
      <span
        key={number}
        className="time-tick"
        data-at-end={isAtEnd || undefined}
        style={timeStyle(scale, number * tick)}
      >
        {text || undefined}
      </span>
    );
  });
}

/** Ticks and labels in seconds. A press or a drag on it scrubs, and so do the arrow keys. */
export function TimeRuler({ transport, scale }: TimelineProps): ReactNode {
  const ruler = useRef<HTMLDivElement>(null);
  const { width } = useSize(ruler);
  // While it plays, a screen reader is not told of each frame.
  const resting = useDerived([transport.time, transport.playing], () =>
    transport.playing.value ? 0 : tidyTime(transport.position),
  );
  const scrub = (press: PointerEvent): void => {
    if (press.button !== 0) return;
    const [lane, time, wasPlaying] = [press.currentTarget, transport.time.value, transport.playing.value];
    const begin: Parameters<typeof followPress>[2]["begin"] = () => ({
      move: (event) => transport.seek(Math.round(timeUnder(scale, lane, event) * 100) / 100),
      release: () => undefined,
      cancel() {
        transport.time.set(time);
        transport.playing.set(wasPlaying);
      },
    });
    followPress(press.nativeEvent, lane, { begin, atOnce: true });
  };
  return (
    <div
      ref={ruler}
      className="time-ruler"
      role="slider"
      aria-label="Time"
      aria-valuemin={0}
      aria-valuemax={useDerived([transport.length], () => tidyTime(transport.length.value))}
      aria-valuenow={resting}
      tabIndex={0}
      onPointerDown={scrub}
      onKeyDown={(event) => {
        if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
        event.preventDefault();
        transport.step((event.key === "ArrowLeft" ? -1 : 1) * (event.shiftKey ? 10 : 1));
      }}
    >
      <Ticks scale={scale} width={width} />
      <Playhead transport={transport} scale={scale} />
    </div>
  );
}
