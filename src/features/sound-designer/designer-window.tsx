import type { ReactNode } from "react";
import { titleCase } from "../../document/index.ts";
import { Button, type ToolWindowProps, useCell } from "../../ui/index.ts";
import { ONCE } from "../audio/draw.ts";
import { SoundPanel, WavePicture } from "../sound-editor/editor.tsx";
import { applyPreset, type DesignerSession, mutate } from "./designer-session.ts";
import { PRESETS, type PresetName } from "./presets.ts";
import "./sound-designer.css";

export function DesignerWindow({ session }: ToolWindowProps<DesignerSession>): ReactNode {
  const { player, playsEdits } = session;
  const isOn = useCell(playsEdits);
  const tools = (
    <Button
      label="Play on Change"
      title="Plays the sound after each edit"
      aria-pressed={isOn}
      onClick={() => playsEdits.set(!isOn)}
    />
  );
  return (
    <SoundPanel player={player} loop={() => ONCE} tools={tools}>
      <div className="waveform" onPointerDown={() => player.play(ONCE)}>
        <WavePicture player={player} />
      </div>
      <fieldset className="sound-presets" aria-label="Presets">
        {(Object.keys(PRESETS) as PresetName[]).map((name) => (
          <Button key={name} label={titleCase(name)} onClick={() => applyPreset(session, name)} />
        ))}
        <Button
          label="Mutate"
          tone="primary"
          title="Changes the sound a little, by chance"
          onClick={() => mutate(session)}
        />
      </fieldset>
    </SoundPanel>
  );
}
