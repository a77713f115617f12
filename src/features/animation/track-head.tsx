import type { ReactNode } from "react";
import { messageOf } from "../../plugin/index.ts";
import { Button, Icon } from "../../ui/index.ts";
import { shownValue } from "./animatable.ts";
import type { Track } from "./clip.ts";
import { changeClip } from "./key-actions.ts";
import { keyId } from "./key-edits.ts";
import { nodeAt } from "./node-paths.ts";
import type { PanelState } from "./panel-state.ts";
import { cachedChannel, describeTrack } from "./playable-clips.ts";

export interface TrackProps {
  readonly state: PanelState;
  readonly track: Track;
  readonly row: number;
}

export function whyNotPlayed({ clip, editor }: PanelState, track: Track): string | undefined {
  const node = clip && nodeAt(clip.tab.scene, clip.root, track.node);
  if (!node) return `There is no node ${track.node.join(" › ")} below ${clip?.root.label}`;
  try {
    cachedChannel(editor.registry, track);
  } catch (error) {
    return `It is not played: ${messageOf(error)}`;
  }
  return shownValue(editor.registry, node.record, track.path.split(".")) === undefined
    ? `${node.label} has no such value`
    : undefined;
}

/** A click chooses the track's keys and selects its node, so that the gizmo is on what it moves. */
export function TrackHead({ state, track, row }: TrackProps): ReactNode {
  const { clip, animating } = state;
  const problem = whyNotPlayed(state, track);
  const choose = (): void => {
    const node = clip && nodeAt(clip.tab.scene, clip.root, track.node);
    state.row.set(row);
    animating.chosen.set(
      new Set(state.view.value === "sheet" ? track.keys.map(({ time }) => keyId(row, time)) : []),
    );
    if (node) clip.tab.selection.set([node]);
  };
  const remove = (): void => {
    animating.chosen.set(new Set());
    changeClip(state, "Delete Track", (before) => ({ ...before, tracks: before.tracks.toSpliced(row, 1) }));
  };
  return (
    <div className="clip-head">
      {problem && <Icon name="warning" tint="amber" />}
      <button
        type="button"
        className="clip-name ellipsis"
        data-tip={[...track.node, track.path].join(" › ")}
        data-tip-note={problem}
        onClick={choose}
      >
        {describeTrack(track)}
      </button>
      <Button icon="close" tone="quiet" title={`Delete the track ${describeTrack(track)}`} onClick={remove} />
    </div>
  );
}
