import { z } from "zod";
import { defineCommand, defineSetting, type Editor } from "../../editor/index.ts";
import { QUALITIES, type Quality } from "../../render/index.ts";

export const QUALITY_LEVELS = ["high", "medium", "low"] as const;
const level = z.enum(QUALITY_LEVELS);

/** It is a person's own, and no project file holds it, so it can't reach a build. */
export const qualitySetting = defineSetting<z.infer<typeof level>>({
  key: "quality",
  type: level,
  default: "high",
});

export function qualityOf({ settings }: Editor): Quality {
  return QUALITIES[settings.get(qualitySetting)];
}

export const setQuality = defineCommand({
  id: "view.quality",
  title: "Set the Editor's Quality",
  needsBrowser: true,
  args: z.strictObject({ level }),
  checked: ({ settings }, { level: asked }) => settings.get(qualitySetting) === asked,
  async run({ editor }, { level: asked }) {
    const stored = editor.settings.set(qualitySetting, asked);
    editor.commandStateChanged.emit();
    await stored;
  },
});
