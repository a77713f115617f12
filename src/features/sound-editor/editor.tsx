import { IconPlayerStopFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, type ToolWindowProps, tools } from "../../ui/index.ts";
import { AssetForm } from "../asset-editor/editor.tsx";
import { AUDIO_SUFFIXES, audioSchema } from "../audio/schema.ts";
import { assetEditors, assetKinds } from "../tools/commands.ts";
import { SoundPanel } from "./sound-panel.tsx";
import { loopOf, openSound, type SoundSession } from "./sound-session.ts";
import { Waveform } from "./waveform.tsx";

export { SoundPanel } from "./sound-panel.tsx";
export { SoundPlayer } from "./sound-player.ts";
export { WavePicture } from "./wave-picture.tsx";

function SoundWindow({ session }: ToolWindowProps<SoundSession>): ReactNode {
  return (
    <SoundPanel player={session.player} loop={() => loopOf(session)}>
      <Waveform session={session} />
    </SoundPanel>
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
