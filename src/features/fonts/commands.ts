import { definePlugin } from "../../plugin/index.ts";
import { importers } from "../../project/index.ts";
import { FONT_SUFFIXES, fontSchema, readFontFile } from "./schema.ts";

export const fontCommands = definePlugin({
  id: "fonts/commands",
  requires: [fontSchema.id],
  activate: (context) =>
    context.add(importers, {
      id: "font",
      suffixes: FONT_SUFFIXES,
      check: (path, files) => readFontFile(path, files).then(() => []),
    }),
});
