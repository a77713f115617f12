import type { ReactNode } from "react";
import { titleCase } from "../../document/index.ts";
import { Button, Dropdown, MenuDivider, MenuOption } from "../../ui/index.ts";
import { LANE_TARGETS } from "./effect.ts";
import { addLane, addSpan, duplicate, moveTrack, remove, toggleMute } from "./timeline-actions.ts";
import type { TrackProps } from "./track-lane.tsx";

function TrackOptions({ editing, track, index }: TrackProps): ReactNode {
  const { transport, effect } = editing;
  const time = transport.playing.value ? 0 : transport.position;
  const isLast = index === effect.tracks.length - 1;
  return (
    <>
      <MenuOption label="Add Clip" icon="plus" onSelect={() => addSpan(editing, index, "clips", time)} />
      <MenuOption label="Add Burst" icon="plus" onSelect={() => addSpan(editing, index, "bursts", time)} />
      <MenuDivider />
      {LANE_TARGETS.map((target) => (
        <MenuOption
          key={target}
          label={`Automate ${titleCase(target)}`}
          disabled={track.lanes.some((lane) => lane.target === target) ? "It has that lane" : undefined}
          onSelect={() => addLane(editing, index, target)}
        />
      ))}
      <MenuDivider />
      <MenuOption
        label="Move Up"
        disabled={index === 0 ? "It is the first, and is drawn behind the others" : undefined}
        onSelect={() => moveTrack(editing, index, index - 1)}
      />
      <MenuOption
        label="Move Down"
        disabled={isLast ? "It is the last, and is drawn over the others" : undefined}
        onSelect={() => moveTrack(editing, index, index + 1)}
      />
      <MenuOption label="Duplicate" icon="duplicate" onSelect={() => duplicate(editing, { track: index })} />
      <MenuOption label="Delete" icon="trash" onSelect={() => remove(editing, { track: index })} />
    </>
  );
}

export function TrackHead(props: TrackProps): ReactNode {
  const { editing, track, index } = props;
  const choose = (): void => editing.choose({ track: index });
  return (
    <div className="vfx-head">
      <button
        type="button"
        className="vfx-name ellipsis"
        aria-label={`${track.name} track`}
        onFocus={choose}
        onClick={choose}
      >
        {track.name}
      </button>
      <Button
        className="vfx-switch"
        title={`Mute ${track.name}`}
        data-tip-note="A muted track plays nowhere, not even in the game"
        aria-pressed={track.muted}
        onClick={() => toggleMute(editing, index)}
      >
        M
      </Button>
      <Button
        className="vfx-switch"
        title={`Solo ${track.name}`}
        data-tip-note="Hides the other tracks, in this preview only"
        aria-pressed={editing.solo.value.has(index)}
        onClick={() => editing.toggleSolo(index)}
      >
        S
      </Button>
      <Dropdown
        icon="more"
        tone="quiet"
        title={`${track.name} actions`}
        data-tip-note="Add clips, bursts and automation"
        options={() => <TrackOptions {...props} />}
      />
    </div>
  );
}
