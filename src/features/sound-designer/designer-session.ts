import { readValues, resourceTable, titleCase } from "../../document/index.ts";
import { Cell, disposeAll } from "../../plugin/index.ts";
import type { ToolContext } from "../../ui/index.ts";
import { AssetSession, resourceStore } from "../asset-editor/editor.tsx";
import { bufferOf, ONCE } from "../audio/draw.ts";
import { SoundEffect } from "../audio/schema.ts";
import { SoundPlayer } from "../sound-editor/editor.tsx";
import { mutated, PRESETS, type PresetName } from "./presets.ts";

export type DesignerSession = AssetSession & {
  readonly player: SoundPlayer;
  /** While it is on, each finished edit is heard. */
  readonly playsEdits: Cell<boolean>;
};

export function applyPreset({ document, main: { id, type, name } }: AssetSession, preset: PresetName): void {
  document.transact(`Preset: ${titleCase(preset)}`, (edit) =>
    edit.put(resourceTable, { id, type, ...(name !== undefined && { name }), ...PRESETS[preset] }),
  );
}

export function mutate({ document, main }: AssetSession): void {
  const { frequency, release } = readValues(SoundEffect, main);
  document.transact("Mutate", (edit) =>
    edit.put(resourceTable, { ...main, ...mutated({ ...main, frequency, release }, Math.random) }),
  );
}

export async function openDesigner(context: ToolContext): Promise<DesignerSession> {
  const file = await AssetSession.open(context, resourceStore(context.editor));
  const render = (): AudioBuffer => bufferOf(readValues(SoundEffect, file.main));
  const [player, playsEdits] = [new SoundPlayer(new Cell(render())), new Cell(true)];
  const { history } = file.document;
  let heard = history.revision;
  const stop = disposeAll(
    () => player.dispose(),
    file.document.changed.subscribe(() => player.buffer.set(render())),
    history.changed.subscribe(() => {
      if (history.revision !== heard && playsEdits.value) player.play(ONCE);
      heard = history.revision;
    }),
  );
  context.signal.addEventListener("abort", stop);
  return Object.assign(file, { player, playsEdits });
}
