import { definePlugin } from "../../plugin/index.ts";
import { type Importer, importers } from "../../project/index.ts";
import { IMAGE_FORMATS, type ImageFormat, measureImage } from "./image-header.ts";
import { readBitmap } from "./read-bitmap.ts";
import { imageSchema } from "./schema.ts";

export { measurePng, readPngLevels } from "./read-png.ts";

function importerFor(format: ImageFormat): Importer {
  const isPng = format.mimeType === "image/png";
  return {
    id: isPng ? "png" : format.mimeType,
    suffixes: format.suffixes,
    async check(path, files, controls) {
      const bytes = (await files.read(path))?.bytes ?? new Uint8Array();
      // Only PNG can be decoded without a browser, and an import has the same outcome everywhere.
      if (isPng) await readBitmap(path, bytes, controls);
      else measureImage(path, bytes, format);
      return [];
    },
  };
}

export const imageCommands = definePlugin({
  id: "images/commands",
  requires: [imageSchema.id],
  activate: (context) => context.add(importers, ...IMAGE_FORMATS.map(importerFor)),
});
