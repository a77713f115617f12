import { definePlugin, UserError } from "../../plugin/index.ts";
import { assetLoaders, type FileSystem } from "../../project/index.ts";
import { type Bitmap, defineAssetType } from "../../scene/index.ts";
import { readPng } from "./read-png.ts";

/** A bitmap that came from a file, which it keeps for exports to copy. */
export interface ImageFile extends Bitmap {
  readonly path: string;
  readonly png: Uint8Array<ArrayBuffer>;
}

export const ImageAsset = defineAssetType<ImageFile>("Image");

export const IMAGE_SUFFIXES = [".png"];

export function isImageFile(bitmap: Bitmap): bitmap is ImageFile {
  return "png" in bitmap;
}

export async function readImage(path: string, files: FileSystem): Promise<ImageFile> {
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} is missing. Put it back or import it again.`);
  return { ...(await readPng(path, file.bytes)), path, png: file.bytes };
}

export const imageSchema = definePlugin({
  id: "images/schema",
  activate: (context) =>
    context.add(assetLoaders, { id: "png", type: ImageAsset, suffixes: IMAGE_SUFFIXES, load: readImage }),
});
