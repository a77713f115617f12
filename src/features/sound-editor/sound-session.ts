import { field, readField } from "../../document/index.ts";
import { Cell } from "../../plugin/index.ts";
import type { ToolContext } from "../../ui/index.ts";
import { AssetSession, importSettingsStore } from "../asset-editor/editor.tsx";
import { decodeSound, type Loop } from "../audio/draw.ts";
import { AUDIO_FILE, AUDIO_SETTINGS } from "../audio/schema.ts";
import { SoundPlayer } from "./sound-player.ts";

export type SoundSession = AssetSession & { readonly player: SoundPlayer };

export function loopOf({ main }: AssetSession): Loop {
  return readField(field.struct({ fields: AUDIO_SETTINGS }), main) as unknown as Loop;
}

export async function openSound(context: ToolContext): Promise<SoundSession> {
  const { editor, signal } = context;
  const { project, log } = editor;
  const session = await AssetSession.open(context, importSettingsStore(editor, AUDIO_SETTINGS));
  signal.addEventListener("abort", session.dispose);
  let file = await project.assets.load(AUDIO_FILE, session.path);
  const player = new SoundPlayer(new Cell(await decodeSound(file)));
  const followFile = async (): Promise<void> => {
    const now = project.listing.value.has(session.path)
      ? await project.assets.load(AUDIO_FILE, session.path)
      : file;
    if (now === file) return;
    file = now;
    player.stop();
    player.buffer.set(await decodeSound(now));
  };
  const stops = [
    () => player.dispose(),
    project.listing.subscribe(() => void followFile().catch((error: unknown) => log.failure(error))),
    session.document.history.changed.subscribe(
      () => player.playing.value && player.play(loopOf(session), player.position),
    ),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
  return Object.assign(session, { player });
}
