import type { Editor } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { findAssetLoader } from "../../project/index.ts";
import { thumbnailers } from "../../ui/index.ts";
import { ImageAsset, imageSchema, readImage } from "./schema.ts";

const SIZE = { width: 176, height: 132 };
const MARGIN = 8;

/** A small image is enlarged by a whole number without smoothing, so that pixel art stays crisp. */
async function drawThumbnail(editor: Editor, path: string): Promise<Blob> {
  // Not through the project's library, which would keep the pixels of every image that was scrolled past.
  const { width, height, pixels } = await readImage(path, editor.project.files);
  const fit = Math.min((SIZE.width - MARGIN) / width, (SIZE.height - MARGIN) / height);
  const scale = fit >= 1 ? Math.floor(fit) : fit;
  const clamped = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
  const image = await createImageBitmap(new ImageData(clamped, width, height));
  const canvas = new OffscreenCanvas(SIZE.width, SIZE.height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { imageSmoothingEnabled: scale < 1, imageSmoothingQuality: "high" });
  const [left, top] = [(SIZE.width - width * scale) >> 1, (SIZE.height - height * scale) >> 1];
  context.drawImage(image, left, top, width * scale, height * scale);
  image.close();
  return canvas.convertToBlob();
}

export const imageEditor = definePlugin({
  id: "images/editor",
  requires: [imageSchema.id],
  activate(context) {
    context.add(thumbnailers, {
      id: "images",
      accepts: (editor, path) => findAssetLoader(editor.registry, ImageAsset.name, path) !== undefined,
      render: drawThumbnail,
    });
  },
});
