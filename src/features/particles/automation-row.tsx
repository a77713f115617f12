import { type PointerEvent, type ReactNode, useRef } from "react";
import { type Curve, sampleCurve, titleCase } from "../../document/index.ts";
import { Button, timeStyle } from "../../ui/index.ts";
import type { Lane } from "./effect.ts";
import { followLanePress } from "./lane-press.ts";
import { removeLane } from "./timeline-actions.ts";
import { beginKeyDrag } from "./timeline-drags.ts";
import type { TrackProps } from "./track-lane.tsx";

const STEPS = 160;

function CurvePlot({ curve, top }: { readonly curve: Curve; readonly top: number }): ReactNode {
  const corners = curve.flatMap(({ time }) => [Math.max(time - 1e-6, 0), time]);
  const times = [...Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS), ...corners].sort(
    (a, b) => a - b,
  );
  const points = times.map((time) => `${time},${1 - sampleCurve(curve, time) / top}`).join(" ");
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      <polygon points={`0,1 ${points} 1,1`} />
      <line x1={0} x2={1} y1={1 - 1 / top} y2={1 - 1 / top} />
      <polyline points={points} />
    </svg>
  );
}

/** One multiplier of a track over the effect's time. A press on it adds a key. */
export function AutomationRow({
  editing,
  track,
  index,
  lane,
}: TrackProps & { readonly lane: Lane }): ReactNode {
  const { scale, effect } = editing;
  const choice = editing.choice.value;
  const place = { track: index, list: "lanes", index: track.lanes.indexOf(lane) } as const;
  const name = `${track.name} ${lane.target}`;
  const isChosen = choice.list === "lanes" && choice.track === index && choice.index === place.index;
  // The top holds still during a drag, or a key that is dragged past it would slip from the pointer.
  const top = useRef(2);
  if (!editing.document.openTransaction)
    top.current = lane.curve.reduce((most, { value }) => Math.max(most, Math.ceil(value)), 2);
  const pressOn = (key?: number) => (event: PointerEvent) =>
    followLanePress(event, {
      scale,
      top: top.current,
      atOnce: key === undefined,
      begin: (from) => beginKeyDrag(editing, { ...place, key }, from),
    });
  return (
    <div className="vfx-row vfx-automation">
      <div className="vfx-head">
        <span className="ellipsis">{titleCase(lane.target)}</span>
        <span className="vfx-range">{`0–${top.current}×`}</span>
        <Button
          icon="close"
          tone="quiet"
          title={`Remove ${name}`}
          onClick={() => removeLane(editing, index, place.index)}
        />
      </div>
      <fieldset className="vfx-lane" aria-label={`${name} lane`} onPointerDown={pressOn()}>
        <div className="vfx-plot">
          <div style={timeStyle(scale, 0, effect.duration)}>
            <CurvePlot curve={lane.curve} top={top.current} />
            {lane.curve.map(({ time, value }, key) => (
              <button
                // biome-ignore lint/suspicious/noArrayIndexKey: a key has no identity but its place
                key={key}
                type="button"
                className="vfx-key"
                style={{ left: `${time * 100}%`, bottom: `${Math.min(value / top.current, 1) * 100}%` }}
                aria-label={`${name} key ${key + 1}`}
                aria-pressed={isChosen && choice.key === key}
                onFocus={() => editing.choose({ ...place, key })}
                onPointerDown={pressOn(key)}
              />
            ))}
          </div>
        </div>
      </fieldset>
    </div>
  );
}
