import type { KeyboardEvent, ReactNode } from "react";
import { Button, useCell } from "../../ui/index.ts";
import type { Loop } from "../audio/draw.ts";
import "./sound-editor.css";
import type { SoundPlayer } from "./sound-player.ts";

interface SoundPanelProps {
  readonly player: SoundPlayer;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
  loop(): Loop;
}

/** Play and Stop, by a button or the space bar, above whatever shows the sound. */
export function SoundPanel({ player, loop, tools, children }: SoundPanelProps): ReactNode {
  const playing = useCell(player.playing);
  const { duration, numberOfChannels } = useCell(player.buffer);
  const toggle = (): void => (playing ? player.stop() : player.play(loop()));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== " " || event.shiftKey) return;
    event.preventDefault();
    toggle();
  };
  return (
    <div
      className="sound"
      role="application"
      aria-label="Sound"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the space bar, so it must take the focus
      tabIndex={0}
      data-first-focus
      onKeyDown={onKeyDown}
    >
      <div className="panel-toolbar">
        <Button
          icon={playing ? "stop" : "play"}
          label={playing ? "Stop" : "Play"}
          title={playing ? "Stop" : "Play"}
          data-tip-keys="Space"
          onClick={toggle}
        />
        <span className="settings-note">{`${duration.toFixed(3)} s, ${["mono", "stereo"][numberOfChannels - 1] ?? `${numberOfChannels} channels`}`}</span>
        {tools}
      </div>
      {children}
    </div>
  );
}
