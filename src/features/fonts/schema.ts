import { definePlugin, UserError } from "../../plugin/index.ts";
import { assetLoaders, type FileSystem } from "../../project/index.ts";
import { defineAssetType } from "../../scene/index.ts";
import { type Font, readFont } from "./font.ts";

export type { Font, Outline, PlacedGlyph, ShapedLine } from "./font.ts";

export const FONT_FILE = defineAssetType<Font>("FontFile");
export const FONT_SUFFIXES = [".ttf", ".otf", ".woff2", ".woff"];

export async function readFontFile(path: string, files: FileSystem): Promise<Font> {
  const bytes = (await files.read(path))?.bytes;
  if (!bytes) throw new UserError(`${path} is missing. Put it back or import it again.`);
  return readFont(path, bytes);
}

export async function readDefaultFont(): Promise<Font> {
  return readFont("The default font", (await import("./default-font.ts")).DEFAULT_FONT_BYTES);
}

export const fontSchema = definePlugin({
  id: "fonts/schema",
  activate: (context) =>
    context.add(assetLoaders, {
      id: "font-file",
      type: FONT_FILE,
      suffixes: FONT_SUFFIXES,
      load: readFontFile,
    }),
});
