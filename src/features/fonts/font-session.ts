import { Cell, UserError } from "../../plugin/index.ts";
import type { ToolContext } from "../../ui/index.ts";
import { FONT_FILE, type Font } from "./schema.ts";

export interface FontSession {
  readonly font: Cell<Font>;
  readonly sample: Cell<string>;
  /** In pixels. */
  readonly size: Cell<number>;
}

export async function openFont({
  editor: { project, log },
  path,
  signal,
}: ToolContext): Promise<FontSession> {
  if (path === undefined) throw new UserError("The font editor needs a font. Open one from Assets.");
  const font = new Cell(await project.assets.load(FONT_FILE, path));
  let now = path;
  const follow = async (): Promise<void> => {
    if (project.listing.value.has(now)) font.set(await project.assets.load(FONT_FILE, now));
  };
  const stops = [
    project.moved.subscribe((moves) => {
      now = moves.get(now) ?? now;
    }),
    project.listing.subscribe(() => void follow().catch((error: unknown) => log.failure(error))),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
  // A font of icons, or of another script, has no fox.
  const sample = font.value.has(0x71)
    ? "The quick brown fox jumps over the lazy dog"
    : String.fromCodePoint(...font.value.codePoints.slice(0, 20));
  return { font, sample: new Cell(sample), size: new Cell(28) };
}
