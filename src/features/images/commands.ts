import { definePlugin } from "../../plugin/index.ts";
import { type Importer, importers } from "../../project/index.ts";
import { IMAGE_FORMATS, type ImageFormat, measureImage } from "./image-header.ts";
import { IMAGE_SUFFIXES, imageSchema, readImage } from "./schema.ts";

const pngImporter: Importer = {
  id: "png",
  suffixes: IMAGE_SUFFIXES,
  sideSuffixes: [],
  sideFiles: () => [],
  check: (path, files) => readImage(path, files).then(() => []),
};

function importerFor(format: ImageFormat): Importer {
  return {
    id: format.mimeType,
    suffixes: format.suffixes,
    async check(path, files) {
      measureImage(path, (await files.read(path))?.bytes ?? new Uint8Array(), format);
      return [];
    },
  };
}

const otherImporters = IMAGE_FORMATS.filter(({ mimeType }) => mimeType !== "image/png").map(importerFor);

export const imageCommands = definePlugin({
  id: "images/commands",
  requires: [imageSchema.id],
  activate: (context) => context.add(importers, pngImporter, ...otherImporters),
});
