import { TextureSource } from "three";
import { messageOf, UserError } from "../../plugin/index.ts";
import type { EncodedImage } from "../images/schema.ts";
import { HDR_MIME_TYPE } from "./schema.ts";

/** Red, green, blue and alpha as half floats, from the top row down. */
export interface HdrPixels {
  readonly data: Uint16Array;
  readonly width: number;
  readonly height: number;
}

async function explained<T>({ path }: EncodedImage, decoding: () => Promise<T>): Promise<T> {
  try {
    return await decoding();
  } catch (error) {
    throw new UserError(`${path} is damaged, and can't be decoded. ${messageOf(error)}`, { cause: error });
  }
}

/** The stored numbers, untouched by colour profiles and alpha, since a texture may hold data. */
export function decodeBitmap(image: EncodedImage): Promise<ImageBitmap> {
  const blob = new Blob([image.bytes], { type: image.mimeType });
  return explained(image, () =>
    createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" }),
  );
}

export async function decodeHdr(image: EncodedImage): Promise<HdrPixels> {
  const { HDRLoader } = await import("three/addons/loaders/HDRLoader.js");
  return explained(image, async () => {
    const { data, width, height } = new HDRLoader().parse(image.bytes.slice().buffer);
    return { data, width, height } as HdrPixels;
  });
}

const inUse = new Map<EncodedImage, DecodedImage>();

/** One image's pixels, kept while anything holds them. Textures with one source share their GPU memory too. */
export class DecodedImage {
  source: TextureSource<ImageBitmap | HdrPixels> | undefined;
  hasFailed = false;
  readonly decoding: Promise<void>;
  private holders = 0;

  private constructor(readonly image: EncodedImage) {
    this.decoding = this.decode();
  }

  static hold(image: EncodedImage): DecodedImage {
    const decoded = inUse.get(image) ?? new DecodedImage(image);
    inUse.set(image, decoded);
    decoded.holders++;
    return decoded;
  }

  release(): void {
    if (--this.holders > 0) return;
    inUse.delete(this.image);
    this.close();
  }

  private async decode(): Promise<void> {
    const { image } = this;
    try {
      const pixels = image.mimeType === HDR_MIME_TYPE ? await decodeHdr(image) : await decodeBitmap(image);
      this.source = new TextureSource(pixels);
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
    if (this.holders === 0) this.close();
  }

  private close(): void {
    const pixels = this.source?.data;
    if (pixels && "close" in pixels) pixels.close();
  }
}
