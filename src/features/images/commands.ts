import { definePlugin } from "../../plugin/index.ts";
import { type Importer, importers } from "../../project/index.ts";
import { IMAGE_SUFFIXES, imageSchema, readImage } from "./schema.ts";

const pngImporter: Importer = {
  id: "png",
  suffixes: IMAGE_SUFFIXES,
  sideSuffixes: [],
  sideFiles: () => [],
  check: (path, files) => readImage(path, files).then(() => []),
};

export const imageCommands = definePlugin({
  id: "images/commands",
  requires: [imageSchema.id],
  activate: (context) => context.add(importers, pngImporter),
});
