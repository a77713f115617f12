import type { MouseEvent, PointerEvent, ReactNode } from "react";
import { timeStyle } from "../../ui/index.ts";
import type { Track } from "./effect.ts";
import type { EffectEditing } from "./effect-editing.ts";
import { followLanePress, lanePointOf } from "./lane-press.ts";
import { addSpan } from "./timeline-actions.ts";
import { beginClipDrawing, beginSpanDrag, snapperOf } from "./timeline-drags.ts";
import { type Grip, SPAN_NOUNS, type Span, type SpanPlace } from "./timeline-edits.ts";

export interface TrackProps {
  readonly editing: EffectEditing;
  readonly track: Track;
  readonly index: number;
}

const AMOUNT = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

interface SpanProps {
  readonly editing: EffectEditing;
  readonly name: string;
  readonly span: Span;
  readonly place: SpanPlace;
}

function SpanBar({ editing, name, span, place }: SpanProps): ReactNode {
  const { scale } = editing;
  const choice = editing.choice.value;
  const isClip = "rate" in span;
  const pressOn = (grip: Grip) => (event: PointerEvent) => {
    const copies = event.altKey && grip === "whole";
    editing.choose(place);
    followLanePress(event, { scale, begin: (from) => beginSpanDrag(editing, place, grip, from, copies) });
  };
  const amount = isClip ? `${AMOUNT.format(span.rate)}/s` : AMOUNT.format(span.count);
  return (
    <button
      type="button"
      aria-description={amount}
      className={isClip ? "vfx-clip" : "vfx-burst"}
      style={timeStyle(scale, span.start, span.length)}
      aria-label={`${name} ${SPAN_NOUNS[place.list].toLowerCase()} ${place.index + 1}`}
      aria-pressed={
        choice.list === place.list && choice.track === place.track && choice.index === place.index
      }
      onFocus={() => editing.choose(place)}
      onPointerDown={pressOn("whole")}
    >
      {isClip && <span className="vfx-grip" data-grip="start" onPointerDown={pressOn("start")} />}
      <span className="vfx-amount" data-aside={amount} />
      <span className="vfx-grip" data-grip="end" onPointerDown={pressOn("end")} />
    </button>
  );
}

/** A track's clips, and below them its bursts. */
export function TrackLane({ editing, track, index }: TrackProps): ReactNode {
  const { scale } = editing;
  const press = (event: PointerEvent): void => {
    if (event.target === event.currentTarget) editing.choose({ track: index });
    followLanePress(event, { scale, begin: (from) => beginClipDrawing(editing, index, from) });
  };
  const addBurst = (event: MouseEvent): void => {
    if ((event.target as Element).closest(".vfx-burst")) return;
    const at = lanePointOf(event, scale);
    addSpan(editing, index, "bursts", at.time + snapperOf(editing)([at.time], at));
  };
  return (
    <fieldset
      className="vfx-lane"
      aria-label={`${track.name} emission`}
      onPointerDown={press}
      onDoubleClick={addBurst}
    >
      {(["clips", "bursts"] as const).map((list) =>
        track[list].map((span, at) => (
          <SpanBar
            // biome-ignore lint/suspicious/noArrayIndexKey: a clip has no identity but its place
            key={at}
            editing={editing}
            name={track.name}
            span={span}
            place={{ track: index, list, index: at }}
          />
        )),
      )}
      {track.clips.length + track.bursts.length === 0 && (
        <span className="vfx-hint">Drag to draw a clip, or double-click for a burst</span>
      )}
    </fieldset>
  );
}
