import { type MouseEvent, memo, type PointerEvent, type ReactNode, useRef } from "react";
import type { Json } from "../../document/index.ts";
import { Button, timeStyle, timeUnder } from "../../ui/index.ts";
import { numbersOf, valueFrom } from "./animatable.ts";
import { keyAt } from "./channel.ts";
import type { ClipValues, Key, Track } from "./clip.ts";
import { numbersAt } from "./imported-tracks.ts";
import { addEvent, changeClip } from "./key-actions.ts";
import { pressEnd, pressKeys } from "./key-drags.ts";
import { chosenTimes, EVENT_ROW, type KeyId, keyId, keyTime, withValueKeyed } from "./key-edits.ts";
import type { PanelState } from "./panel-state.ts";
import { cachedChannel } from "./playable-clips.ts";
import { TrackHead, type TrackProps, whyNotPlayed } from "./track-head.tsx";

export interface SheetProps {
  readonly state: PanelState;
  readonly values: ClipValues;
  readonly chosen: ReadonlySet<KeyId>;
}

export function snappedTime({ scale }: PanelState, event: MouseEvent): number {
  const time = timeUnder(scale, event.currentTarget, event);
  return keyTime(time + scale.snap([time], [], event.currentTarget.clientWidth));
}

/** A key that leaves the track's course as it is. */
export function addKeyAt(state: PanelState, track: Track, row: number, time: number): void {
  const channel = whyNotPlayed(state, track) ? undefined : cachedChannel(state.editor.registry, track);
  if (!channel) return;
  const { value: before } = track.keys[keyAt(channel, time)] as Key;
  const value: Json = channel.states
    ? before
    : valueFrom(channel.spec, numbersAt(channel, time, numbersOf(channel.spec, before)));
  const { keys: _keys, ...target } = track;
  changeClip(state, "Add Key", (clip) => withValueKeyed(clip, target, time, value));
  state.animating.chosen.set(new Set([keyId(row, time)]));
}

/** Lanes hear the presses of their marks, so that a thousand keys need no listeners. */
function pressMark(
  state: PanelState,
  press: PointerEvent,
  idsAt: (mark: DOMStringMap) => readonly KeyId[],
): void {
  const mark = (press.target as HTMLElement).closest<HTMLElement>("[data-time]")?.dataset;
  if (press.button !== 0 || !mark) return;
  press.stopPropagation();
  pressKeys(state, press, press.currentTarget, { ids: idsAt(mark), time: Number(mark.time) });
}

interface RowProps extends TrackProps {
  /** The times of its chosen keys, and the stretch in view: as text, so that a row can tell that nothing is new. */
  readonly chosenText: string;
  readonly viewText: string;
}

const TrackRow = memo(({ state, track, row, chosenText }: RowProps): ReactNode => {
  const chosen = new Set(chosenText.split(" ").map(Number.parseFloat));
  return (
    <div className="clip-row">
      <TrackHead state={state} track={track} row={row} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the timeline around it takes the keys */}
      <div
        className="clip-lane"
        onPointerDown={(press) =>
          pressMark(state, press, ({ key }) => {
            state.row.set(row);
            return [key as KeyId];
          })
        }
        onDoubleClick={(event) => addKeyAt(state, track, row, snappedTime(state, event))}
      >
        {track.keys.map(({ time, shape }) => (
          <span
            key={time}
            className="clip-key"
            data-key={keyId(row, time)}
            data-time={time}
            data-shape={shape}
            data-chosen={chosen.has(time) || undefined}
            style={timeStyle(state.scale, time)}
          />
        ))}
      </div>
    </div>
  );
});

/** One mark for all the keys of a moment, and the grips that stretch what is chosen. */
function SummaryRow({ state, values, chosen }: SheetProps): ReactNode {
  const lane = useRef<HTMLDivElement>(null);
  const byTime = new Map<number, KeyId[]>();
  for (const [row, { keys }] of values.tracks.entries())
    for (const { time } of keys)
      if (!byTime.get(time)?.push(keyId(row, time))) byTime.set(time, [keyId(row, time)]);
  const times = chosenTimes(values, chosen);
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const grip = (side: string, end: number, anchor: number): ReactNode => (
    <span
      className="clip-grip"
      data-side={side}
      data-tip="Drag to stretch the chosen keys"
      onPointerDown={(press) => {
        press.stopPropagation();
        if (press.button === 0 && lane.current) pressEnd(state, press, lane.current, end, anchor);
      }}
    />
  );
  return (
    <div className="clip-row clip-summary">
      <div className="clip-head">
        <span className="clip-name">All Keys</span>
      </div>
      <div
        ref={lane}
        className="clip-lane"
        onPointerDown={(press) => pressMark(state, press, ({ time }) => byTime.get(Number(time)) ?? [])}
      >
        {last > first && (
          <div className="clip-range" style={timeStyle(state.scale, first, last - first)}>
            {grip("start", first, last)}
            {grip("end", last, first)}
          </div>
        )}
        {Array.from(byTime, ([time, ids]) => (
          <span
            key={time}
            className="clip-key"
            data-time={time}
            data-chosen={ids.some((id) => chosen.has(id)) || undefined}
            style={timeStyle(state.scale, time)}
          />
        ))}
      </div>
    </div>
  );
}

function EventRow({ state, values, chosen }: SheetProps): ReactNode {
  return (
    <div className="clip-row">
      <div className="clip-head">
        <span className="clip-name">Events</span>
        <Button
          icon="plus"
          tone="quiet"
          title="Add an event at the playhead"
          onClick={() => addEvent(state, state.transport.position)}
        />
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the button beside it does the same */}
      <div
        className="clip-lane"
        onPointerDown={(press) => pressMark(state, press, ({ key }) => [key as KeyId])}
        onDoubleClick={(event) =>
          event.target === event.currentTarget && addEvent(state, snappedTime(state, event))
        }
      >
        {values.events.map(({ time, signal }, at) => {
          const id = keyId(EVENT_ROW, at);
          return (
            <span
              key={id}
              className="clip-event"
              data-key={id}
              data-time={time}
              data-chosen={chosen.has(id) || undefined}
              style={timeStyle(state.scale, time)}
            >
              <span>{signal}</span>
            </span>
          );
        })}
      </div>
    </div>
  );
}

export function DopeSheet(props: SheetProps): ReactNode {
  const { state, values, chosen } = props;
  const viewText = `${state.scale.start} ${state.scale.span} ${state.editor.tab.document.history.revision}`;
  const chosenIn = ({ keys }: Track, row: number): string =>
    keys.flatMap(({ time }) => (chosen.has(keyId(row, time)) ? time : [])).join(" ");
  return (
    <>
      <SummaryRow {...props} />
      <EventRow {...props} />
      {values.tracks.map((track, row) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: keys are known by their track's place
        <TrackRow key={row} {...{ state, track, row, viewText }} chosenText={chosenIn(track, row)} />
      ))}
      {values.tracks.length === 0 && (
        <p className="clip-advice">
          Move the playhead, then move a node or change a field: with Auto-key on, that makes a key. Add Track
          keys a value as it is.
        </p>
      )}
    </>
  );
}
