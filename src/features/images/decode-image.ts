import { messageOf, UserError } from "../../plugin/index.ts";
import { tagAt } from "../../project/index.ts";
import type { Bitmap } from "../../scene/index.ts";
import { readPng } from "./read-png.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export interface ImageJob {
  readonly path: string;
  readonly bytes: Bytes;
  readonly mimeType: string;
  readonly width: number;
  readonly height: number;
}

// Spelled out, as this file is checked without the DOM.
declare function createImageBitmap(blob: Blob, options: object): Promise<{ close(): void }>;
declare class OffscreenCanvas {
  constructor(width: number, height: number);
  getContext(kind: "2d"): {
    drawImage(image: object, x: number, y: number): void;
    getImageData(x: number, y: number, width: number, height: number): { data: { buffer: ArrayBuffer } };
  };
}

/** A browser turns a photograph as its Exif data says. Engines do not, so the tag is spoilt in a copy. */
function withoutExif(bytes: Bytes): Bytes {
  const at = tagAt(bytes, 0, 4096).indexOf("Exif\0\0");
  return at < 0 ? bytes : bytes.with(at, 0);
}

async function decodeWithBrowser({ path, bytes, width, height }: ImageJob): Promise<Bitmap> {
  try {
    const image = await createImageBitmap(new Blob([withoutExif(bytes)]), { colorSpaceConversion: "none" });
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    image.close();
    return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
  } catch (error) {
    throw new UserError(`${path} is damaged (${messageOf(error)}). Copy or save it again.`, { cause: error });
  }
}

/**
 * PNG is decoded exactly, and alike everywhere. JPEG and WebP need a browser. Without one nothing is drawn and an
 * export copies the file, so only rays read the pixels, and they find the picture solid.
 */
export async function decodeImage(job: ImageJob): Promise<Bitmap> {
  const { path, bytes, mimeType, width, height } = job;
  if (mimeType === "image/png") return readPng(path, bytes);
  if ("createImageBitmap" in globalThis) return decodeWithBrowser(job);
  return { width, height, pixels: new Uint8Array(width * height * 4).fill(255) };
}
