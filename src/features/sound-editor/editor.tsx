import { IconPlayerStopFilled } from "@tabler/icons-react";
import type { KeyboardEvent, ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { Button, defineTool, icons, type ToolWindowProps, tools, useCell } from "../../ui/index.ts";
import { AssetForm } from "../asset-editor/editor.tsx";
import { AUDIO_SUFFIXES, audioSchema } from "../audio/schema.ts";
import { assetEditors, assetKinds } from "../tools/commands.ts";
import "./sound-editor.css";
import { loopOf, openSound, type SoundSession } from "./sound-session.ts";
import { Waveform } from "./waveform.tsx";

function SoundWindow({ session }: ToolWindowProps<SoundSession>): ReactNode {
  const { player } = session;
  const playing = useCell(player.playing);
  const { duration, numberOfChannels } = useCell(player.buffer);
  const toggle = (): void => (playing ? player.stop() : player.play(loopOf(session)));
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
      </div>
      <Waveform session={session} />
    </div>
  );
}

const soundTool = defineTool<SoundSession>({
  id: "sound",
  title: "Audio Editor",
  icon: "speaker",
  floating: { width: 800, height: 280 },
  windows: [
    { id: "waveform", Body: SoundWindow },
    { id: "fields", title: "Loop", side: "right", size: 280, Body: AssetForm },
  ],
  open: openSound,
});

export const soundEditor = definePlugin({
  id: "sound-editor/editor",
  requires: ["asset-editor/editor", audioSchema.id],
  activate(context) {
    context.add(icons, { name: "stop", Svg: IconPlayerStopFilled });
    context.add(tools, soundTool);
    context.add(assetKinds, { name: "Audio", extensions: AUDIO_SUFFIXES });
    context.add(assetEditors, { type: "Audio", tool: soundTool.id });
  },
});
