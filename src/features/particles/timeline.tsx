import { type CSSProperties, type ReactNode, useRef } from "react";
import { type GradientStop, titleCase } from "../../document/index.ts";
import {
  Caret,
  Dropdown,
  Icon,
  MenuDivider,
  MenuOption,
  Playhead,
  TimeRuler,
  TransportControls,
  takeTransportKey,
  timeStyle,
  useCell,
  useSignal,
  useTimeWheel,
  ZoomControls,
} from "../../ui/index.ts";
import { AutomationRow } from "./automation-row.tsx";
import { MOST_TRACKS, type Track } from "./effect.ts";
import type { EffectEditing } from "./effect-editing.ts";
import "./particles.css";
import { PRESET_NAMES, type PresetName } from "./presets.ts";
import { addTracks, startFrom } from "./timeline-actions.ts";
import { takeEditingKey } from "./timeline-keys.ts";
import { TrackHead } from "./track-head.tsx";
import { TrackLane, type TrackProps } from "./track-lane.tsx";

export interface EditingProps {
  readonly editing: EffectEditing;
}

/** A track is marked in the colour that its particles have when they are most opaque. */
function colorOf({ color }: Track): string {
  const opacity = (stop: GradientStop): number => stop.alpha ?? 1;
  return color.reduce((best, stop) => (opacity(stop) > opacity(best) ? stop : best)).color;
}

function TrackRows(props: TrackProps): ReactNode {
  const { editing, track, index } = props;
  const solo = editing.solo.value;
  return (
    <div
      className="vfx-track"
      style={{ "--own": colorOf(track) } as CSSProperties}
      data-chosen={editing.choice.value.track === index || undefined}
      data-silent={track.muted || (solo.size > 0 && !solo.has(index)) || undefined}
    >
      <div className="vfx-row">
        <TrackHead {...props} />
        <TrackLane {...props} />
      </div>
      {track.lanes.map((lane, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a lane has no identity but its place
        <AutomationRow key={at} {...props} lane={lane} />
      ))}
    </div>
  );
}

function PresetOptions({ onSelect }: { onSelect(name: PresetName): void }): ReactNode {
  return (
    <>
      <MenuOption label="Basic" onSelect={() => onSelect("basic")} />
      <MenuDivider />
      {PRESET_NAMES.filter((name) => name !== "basic").map((name) => (
        <MenuOption key={name} label={titleCase(name)} onSelect={() => onSelect(name)} />
      ))}
    </>
  );
}

interface TimelineProps extends EditingProps {
  /** More for its toolbar. */
  readonly children?: ReactNode;
}

function Toolbar({ editing, children }: TimelineProps): ReactNode {
  const { peak, refusal } = useCell(editing.plan);
  return (
    <div className="panel-toolbar">
      <TransportControls transport={editing.transport} />
      <span className="vfx-count ellipsis">
        {refusal ? "" : `Up to ${peak.toLocaleString("en")} particles`}
      </span>
      {children}
      <Dropdown
        label="Presets"
        title="Replaces the whole effect. Undo brings it back"
        options={() => <PresetOptions onSelect={(name) => startFrom(editing, name)} />}
      >
        <Caret />
      </Dropdown>
      <ZoomControls transport={editing.transport} scale={editing.scale} />
    </div>
  );
}

function Tracks({ editing }: EditingProps): ReactNode {
  useSignal(
    editing.plan,
    editing.choice,
    editing.solo,
    editing.scale.changed,
    editing.document.history.changed,
  );
  const { transport, scale, effect } = editing;
  const area = useRef<HTMLDivElement>(null);
  useTimeWheel(area, scale);
  const isFull = effect.tracks.length >= MOST_TRACKS;
  return (
    <div
      ref={area}
      className="vfx-tracks"
      role="application"
      aria-label="Timeline"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys, so it must take the focus
      tabIndex={0}
      data-first-focus
      onKeyDown={(event) => {
        takeTransportKey(event, editing);
        takeEditingKey(event, editing);
      }}
    >
      <div className="vfx-sheet">
        <div className="vfx-row vfx-top">
          <div className="vfx-head">
            <Dropdown
              icon="plus"
              label="Add Track"
              tone="quiet"
              aria-disabled={isFull || undefined}
              data-tip={isFull ? `An effect has at most ${MOST_TRACKS} tracks` : undefined}
              options={() => <PresetOptions onSelect={(name) => addTracks(editing, name)} />}
            />
          </div>
          <TimeRuler transport={transport} scale={scale} />
        </div>
        {effect.tracks.map((track, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a track has no identity but its place
          <TrackRows key={index} editing={editing} track={track} index={index} />
        ))}
        <div className="vfx-over">
          <div className="vfx-beyond" style={timeStyle(scale, effect.duration)} />
          <Playhead transport={transport} scale={scale} />
        </div>
      </div>
    </div>
  );
}

/** An effect laid out like a video edit. */
export function Timeline({ editing, children }: TimelineProps): ReactNode {
  const { refusal } = useCell(editing.plan);
  return (
    <>
      <Toolbar editing={editing}>{children}</Toolbar>
      <Tracks editing={editing} />
      {refusal && (
        <div className="vfx-refusal" role="alert">
          <Icon name="warning" tint="amber" />
          {refusal}
        </div>
      )}
    </>
  );
}
