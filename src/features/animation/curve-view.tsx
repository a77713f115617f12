import { type CSSProperties, type PointerEvent, type ReactNode, useRef } from "react";
import { tidy } from "../../scene/index.ts";
import { followPress, timeUnder, useCell, useSize } from "../../ui/index.ts";
import { numbersOf, valueFrom } from "./animatable.ts";
import { type Channel, keyAt } from "./channel.ts";
import type { Key, Track } from "./clip.ts";
import { addKeyAt, type SheetProps, snappedTime } from "./dope-sheet.tsx";
import { numbersAt } from "./imported-tracks.ts";
import { editingDrag, pressKeys } from "./key-drags.ts";
import { changeKeys, keyId } from "./key-edits.ts";
import type { PanelState } from "./panel-state.ts";
import { cachedChannel } from "./playable-clips.ts";
import { slopesOf } from "./track-channels.ts";
import { TrackHead, whyNotPlayed } from "./track-head.tsx";

const COLORS = ["var(--axis-x)", "var(--axis-y)", "var(--axis-z)", "var(--amber)"];
const HANDLE_PIXELS = 44;
const MARGIN_PIXELS = 18;
/** A level's number stands clear of the playhead at rest, and goes below its line where there is no room above. */
const LABEL = { gap: 5, above: -3, below: 11, height: 12 };

/** Turns times and values into the plot's pixels. */
interface Plot {
  readonly low: number;
  readonly high: number;
  x(time: number): number;
  y(value: number): number;
  /** What one pixel up adds. */
  readonly perPixel: number;
}

interface CurveProps extends Omit<SheetProps, "values"> {
  readonly track: Track;
  readonly row: number;
  readonly channel: Channel;
}

function samplesOf(
  { scale }: PanelState,
  { keys }: Track,
  channel: Channel,
  width: number,
): [time: number, numbers: readonly number[]][] {
  const steps = Math.max(Math.ceil(width / 3), 1);
  const even = Array.from({ length: steps + 1 }, (_, step) => scale.timeAt(step / steps));
  // A step is drawn upright by a sample on each side of its key.
  const times = [...even, ...keys.flatMap(({ time }) => [time - 1e-6, time])].sort((a, b) => a - b);
  return times.map((time) => [
    time,
    numbersAt(channel, time, numbersOf(channel.spec, (keys[keyAt(channel, time)] as Key).value)),
  ]);
}

function rangeOf(samples: readonly [number, readonly number[]][]): [low: number, high: number] {
  const all = samples.flatMap(([, numbers]) => numbers);
  const [low, high] = [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))];
  return high - low < 1e-6 ? [low - 1, high + 1] : [low, high];
}

function Grid({ plot, width }: { readonly plot: Plot; readonly width: number }): ReactNode {
  const least = plot.perPixel * 26;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
  const first = Math.ceil((plot.low - MARGIN_PIXELS * plot.perPixel) / step);
  const levels = Array.from({ length: Math.ceil((plot.high - plot.low) / step) + 2 }, (_, at) =>
    tidy((first + at) * step),
  );
  return levels.map((level) => (
    <g key={level} className="clip-level" transform={`translate(0 ${plot.y(level)})`}>
      <line x2={width} />
      <text
        x={Math.max(plot.x(0), 0) + LABEL.gap}
        y={plot.y(level) < LABEL.height ? LABEL.below : LABEL.above}
      >
        {level}
      </text>
    </g>
  ));
}

/** Both handles turn together, so that the curve stays smooth. With Alt, one turns alone. */
function Handles({
  state,
  track,
  row,
  channel,
  plot,
  at,
  part,
}: CurveProps & { plot: Plot; at: number; part: number }): ReactNode {
  const { keys } = track;
  const key = keys[at] as Key;
  const value = numbersOf(channel.spec, key.value)[part] as number;
  const sides = (["in", "out"] as const).filter(
    (side) => (side === "in" ? keys[at - 1]?.shape : keys[at + 1] && key.shape) === "bezier",
  );
  const press = (event: PointerEvent, side: "in" | "out"): void => {
    const lane = event.currentTarget.closest(".clip-plot") as Element;
    event.stopPropagation();
    const turn = (pointer: globalThis.PointerEvent) => (old: Key) => {
      const run = timeUnder(state.scale, lane, pointer) - key.time;
      const rise = (plot.y(value) - (pointer.clientY - lane.getBoundingClientRect().top)) * plot.perPixel;
      const slope = tidy(rise / (side === "out" ? Math.max(run, 1e-3) : Math.min(run, -1e-3)));
      const slopes = (one: "in" | "out"): readonly number[] => {
        const before = slopesOf(channel.spec, keys, at, one);
        return one === side || !pointer.altKey ? before.with(part, slope) : before;
      };
      return { ...old, in: slopes("in"), out: slopes("out") };
    };
    followPress(event.nativeEvent, lane, {
      begin: () =>
        editingDrag(state, "Shape Curve", (before, pointer) => ({
          clip: changeKeys(before, new Set([keyId(row, key.time)]), turn(pointer)),
        })),
    });
  };
  return sides.map((side) => {
    const rise = plot.y(value + (slopesOf(channel.spec, keys, at, side)[part] as number)) - plot.y(value);
    const angle = Math.atan2(rise, plot.x(1) - plot.x(0)) + (side === "in" ? Math.PI : 0);
    const [x, y] = [Math.cos(angle) * HANDLE_PIXELS, Math.sin(angle) * HANDLE_PIXELS];
    return (
      <g key={side} className="clip-handle" transform={`translate(${plot.x(key.time)} ${plot.y(value)})`}>
        <line x2={x} y2={y} />
        <circle
          cx={x}
          cy={y}
          r={4}
          data-handle={`${side} ${part}`}
          onPointerDown={(event) => press(event, side)}
        />
      </g>
    );
  });
}

function Curves(props: CurveProps): ReactNode {
  const { state, track, row, channel, chosen } = props;
  const lane = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(lane);
  const samples = samplesOf(state, track, channel, width);
  // The plot holds still under a drag.
  const held = useRef(rangeOf(samples));
  if (!state.isDragging) held.current = rangeOf(samples);
  const [low, high] = held.current;
  const perPixel = (high - low) / Math.max(height - 2 * MARGIN_PIXELS, 1);
  const plot: Plot = {
    low,
    high,
    perPixel,
    x: (time) => state.scale.shareOf(time) * width,
    y: (value) => MARGIN_PIXELS + (high - value) / perPixel,
  };
  const pressKey = (press: PointerEvent, { time }: Key, part: number): void => {
    if (press.button !== 0 || !lane.current) return;
    press.stopPropagation();
    pressKeys(state, press, lane.current, { ids: [keyId(row, time)], time }, (clip, ids, pointer) =>
      changeKeys(clip, ids, (key, keyRow) => {
        const rise = press.clientY - pointer.clientY;
        if (keyRow !== row || Math.abs(rise) < 4) return key;
        const numbers = numbersOf(channel.spec, key.value);
        const raised = Number(
          ((numbers[part] as number) + rise * perPixel).toFixed(
            Math.min(Math.max(Math.ceil(-Math.log10(perPixel)), 0), 9),
          ),
        );
        return { ...key, value: valueFrom(channel.spec, numbers.with(part, raised)) };
      }),
    );
  };
  const parts = [...(samples[0]?.[1] ?? []).keys()];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the timeline around it takes the keys
    <div
      ref={lane}
      className="clip-plot"
      onDoubleClick={(event) => addKeyAt(state, track, row, snappedTime(state, event))}
    >
      <svg width={width} height={height} aria-hidden="true">
        <Grid plot={plot} width={width} />
        {parts.map((part) => (
          <g
            key={part}
            style={{ "--part": parts.length > 1 ? COLORS[part] : "var(--accent)" } as CSSProperties}
          >
            <polyline
              points={samples
                .map(
                  ([time, numbers]) =>
                    `${plot.x(time).toFixed(1)},${plot.y(numbers[part] as number).toFixed(1)}`,
                )
                .join(" ")}
            />
            {track.keys.map((key, at) => (
              <g key={key.time}>
                {chosen.has(keyId(row, key.time)) && <Handles {...props} {...{ plot, at, part }} />}
                <circle
                  className="clip-dot"
                  cx={plot.x(key.time)}
                  cy={plot.y(numbersOf(channel.spec, key.value)[part] as number)}
                  r={4}
                  data-key={keyId(row, key.time)}
                  data-part={part}
                  data-chosen={chosen.has(keyId(row, key.time)) || undefined}
                  onPointerDown={(press) => pressKey(press, key, part)}
                />
              </g>
            ))}
          </g>
        ))}
      </svg>
    </div>
  );
}

/** The tracks, and the curves of one. */
export function CurveView({ state, values: { tracks }, chosen }: SheetProps): ReactNode {
  const row = Math.min(useCell(state.row), tracks.length - 1);
  const track = tracks[row];
  const problem = track ? whyNotPlayed(state, track) : "This clip has no tracks yet";
  const channel = track && !problem ? cachedChannel(state.editor.registry, track) : undefined;
  return (
    <div className="clip-row clip-curves">
      <div className="clip-heads">
        {tracks.map((one, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: keys are known by their track's place
          <div key={at} data-chosen={at === row || undefined}>
            <TrackHead state={state} track={one} row={at} />
          </div>
        ))}
      </div>
      {track && channel && !channel.states ? (
        <Curves key={row} {...{ state, track, row, channel, chosen }} />
      ) : (
        <p className="clip-advice">{problem ?? "This value jumps from key to key, and has no curve"}.</p>
      )}
    </div>
  );
}
