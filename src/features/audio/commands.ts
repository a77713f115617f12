import { definePlugin } from "../../plugin/index.ts";
import { importers } from "../../project/index.ts";
import { AUDIO_SUFFIXES, audioSchema, readAudioFile } from "./schema.ts";

export const audioCommands = definePlugin({
  id: "audio/commands",
  requires: [audioSchema.id],
  activate: (context) =>
    context.add(importers, {
      id: "audio",
      suffixes: AUDIO_SUFFIXES,
      check: (path, files) => readAudioFile(path, files).then(() => []),
    }),
});
