import { field, type ValuesOf } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { type AssetLoader, assetLoaders, type FileSystem, readImportSettings } from "../../project/index.ts";
import { defineAssetType } from "../../scene/index.ts";
import { type EncodedImage, imageSchema, readImageFile } from "../images/schema.ts";

export const TEXTURE_SETTINGS = {
  colorSpace: field.enum({
    values: ["auto", "sRGB", "linear"],
    tooltip: "Auto is sRGB in a color or emissive slot, and linear in the others",
  }),
  filter: field.enum({ values: ["smooth", "nearest"], tooltip: "Nearest keeps pixel art crisp" }),
  mips: field.boolean({ default: true, tooltip: "Smaller copies, which stop shimmer at a distance" }),
  wrap: field.enum({ values: ["repeat", "mirror", "clamp"], tooltip: "What lies beyond the image's edge" }),
};

export type TextureSettings = ValuesOf<typeof TEXTURE_SETTINGS>;

/** An image, and how its sidecar says to sample it. */
export interface TextureFile {
  readonly image: EncodedImage;
  readonly settings: TextureSettings;
}

export const TEXTURE = defineAssetType<TextureFile>("Texture");
/** An equirectangular HDR image. */
export const PANORAMA = defineAssetType<EncodedImage>("Panorama");

export const TEXTURE_SUFFIXES = [".png", ".jpg", ".jpeg", ".webp"];
export const PANORAMA_SUFFIXES = [".hdr"];
export const HDR_MIME_TYPE = "image/vnd.radiance";

async function readAs(
  path: string,
  files: FileSystem,
  types: readonly string[],
  kinds: string,
): Promise<EncodedImage> {
  const image = await readImageFile(path, files);
  if (types.includes(image.mimeType)) return image;
  throw new UserError(`${path} holds ${image.mimeType}, whatever its name says. Save it as ${kinds}.`);
}

const textureLoader: AssetLoader<TextureFile> = {
  id: "texture",
  type: TEXTURE,
  suffixes: TEXTURE_SUFFIXES,
  settings: TEXTURE_SETTINGS,
  async load(path, files) {
    const [image, settings] = await Promise.all([
      readAs(path, files, ["image/png", "image/jpeg", "image/webp"], "PNG, JPEG or WebP"),
      readImportSettings(files, path, TEXTURE_SETTINGS),
    ]);
    return { image, settings };
  },
};

const panoramaLoader: AssetLoader<EncodedImage> = {
  id: "panorama",
  type: PANORAMA,
  suffixes: PANORAMA_SUFFIXES,
  load: (path, files) => readAs(path, files, [HDR_MIME_TYPE], "Radiance HDR"),
};

export const textureSchema = definePlugin({
  id: "textures/schema",
  requires: [imageSchema.id],
  activate: (context) => context.add(assetLoaders, textureLoader, panoramaLoader),
});
