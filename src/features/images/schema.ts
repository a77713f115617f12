import { definePlugin, UserError } from "../../plugin/index.ts";
import { assetLoaders, type FileSystem, findBySuffix } from "../../project/index.ts";
import { type Bitmap, defineAssetType } from "../../scene/index.ts";
import { IMAGE_FORMATS, measureImage } from "./image-header.ts";
import { readBitmap } from "./read-bitmap.ts";

/** A bitmap that came from a file, which it keeps for exports to copy. */
export interface ImageFile extends Bitmap {
  readonly path: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly mimeType: string;
}

export const ImageAsset = defineAssetType<ImageFile>("Image");

export const IMAGE_SUFFIXES = [".png", ".jpg", ".jpeg", ".webp"];

export function isImageFile(bitmap: Bitmap): bitmap is ImageFile {
  return "mimeType" in bitmap;
}

export async function readImage(path: string, files: FileSystem): Promise<ImageFile> {
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} is missing. Put it back or import it again.`);
  return { ...(await readBitmap(path, file.bytes)), path, bytes: file.bytes };
}

/** An image as it is stored: checked to be whole, but not decoded. */
export interface EncodedImage {
  readonly path: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** image/png, image/jpeg, image/webp, image/vnd.radiance (HDR) or image/ktx2. */
  readonly mimeType: string;
  readonly width: number;
  readonly height: number;
}

export const IMAGE_FILE = defineAssetType<EncodedImage>("ImageFile");

export const IMAGE_FILE_SUFFIXES = IMAGE_FORMATS.flatMap(({ suffixes }) => suffixes);

/** It goes by the content, since the images that come with models are often named for another format. */
export async function readImageFile(path: string, files: FileSystem): Promise<EncodedImage> {
  const bytes = (await files.read(path))?.bytes;
  if (!bytes) throw new UserError(`${path} is missing. Put it back or import it again.`);
  const format = IMAGE_FORMATS.find(({ matches }) => matches(bytes)) ?? findBySuffix(IMAGE_FORMATS, path);
  if (!format) throw new UserError(`${path} is not a kind of image that Plinth reads.`);
  return { path, bytes, mimeType: format.mimeType, ...measureImage(path, bytes, format) };
}

export const imageSchema = definePlugin({
  id: "images/schema",
  activate(context) {
    context.add(
      assetLoaders,
      { id: "png", type: ImageAsset, suffixes: IMAGE_SUFFIXES, load: readImage },
      { id: "image-file", type: IMAGE_FILE, suffixes: IMAGE_FILE_SUFFIXES, load: readImageFile },
    );
  },
});
