import { Color, DataUtils, type RGB, SRGBColorSpace } from "three";
import type { Editor } from "../../editor/index.ts";
import { type EncodedImage, readImageFile } from "../images/schema.ts";
import { decodeBitmap, decodeHdr } from "./decoded-image.ts";
import { HDR_MIME_TYPE } from "./schema.ts";

const SIZE = { width: 168, height: 124 };
const OPAQUE = 255;

/** Takes one pixel of the image for each of the picture's, and clips what is brighter than white. */
async function sampleHdr(image: EncodedImage, picture: ImageData): Promise<ImageData> {
  const { data, width, height } = await decodeHdr(image);
  const color = new Color();
  const shown: RGB = { r: 0, g: 0, b: 0 };
  for (let index = 0; index < picture.width * picture.height; index++) {
    const column = Math.floor(((index % picture.width) * width) / picture.width);
    const row = Math.floor((Math.floor(index / picture.width) * height) / picture.height);
    const light = (channel: number): number =>
      DataUtils.fromHalfFloat(data[(row * width + column) * 4 + channel] ?? 0);
    color.setRGB(light(0), light(1), light(2)).getRGB(shown, SRGBColorSpace);
    picture.data.set([shown.r * OPAQUE, shown.g * OPAQUE, shown.b * OPAQUE, OPAQUE], index * 4);
  }
  return picture;
}

export async function drawThumbnail({ project }: Editor, path: string): Promise<Blob> {
  // Not through the project's library, which would keep the bytes of every image that was scrolled past.
  const image = await readImageFile(path, project.files);
  const scale = Math.min(SIZE.width / image.width, SIZE.height / image.height);
  const [width = 1, height = 1] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  if (image.mimeType === HDR_MIME_TYPE)
    context.putImageData(await sampleHdr(image, new ImageData(width, height)), 0, 0);
  else {
    const bitmap = await decodeBitmap(image);
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
  }
  return canvas.convertToBlob();
}
