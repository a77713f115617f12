import { definePlugin } from "../../plugin/index.ts";
import { gltfComponentWriters, importers } from "../../project/index.ts";
import { AUDIO_SUFFIXES, AudioSource, AudioSource2D, audioSchema, readAudioFile } from "./schema.ts";

export const audioCommands = definePlugin({
  id: "audio/commands",
  requires: [audioSchema.id],
  activate(context) {
    context.add(importers, {
      id: "audio",
      suffixes: AUDIO_SUFFIXES,
      check: (path, files) => readAudioFile(path, files).then(() => []),
    });
    for (const { name } of [AudioSource, AudioSource2D])
      context.add(gltfComponentWriters, {
        component: name,
        write: (_stored, _target, output) =>
          output.warn("glTF has no sound: audio sources are only in extras, and their files are left out."),
      });
  },
});
