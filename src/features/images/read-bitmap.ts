import { BackgroundWorker, findBySuffix, type TaskControls, type WorkerPort } from "../../project/index.ts";
import type { Bitmap } from "../../scene/index.ts";
import { decodeImage, type ImageJob } from "./decode-image.ts";
import { IMAGE_FORMATS, type ImageFormat, measureImage } from "./image-header.ts";
import { measurePng } from "./read-png.ts";

declare const Worker: new (url: URL, options: { type: "module" }) => WorkerPort;

const worker = new BackgroundWorker<ImageJob, Bitmap>(
  () => new Worker(new URL("./image-worker.ts", import.meta.url), { type: "module" }),
);

/** An image of this many pixels is decoded in less time than a Worker takes to start. */
const LIGHT_PIXELS = 512 * 512;

/** Decodes an image of the format that its name says, or throws a UserError that names the file and the cause. */
export async function readBitmap(
  path: string,
  bytes: Uint8Array<ArrayBuffer>,
  controls?: TaskControls,
): Promise<Bitmap & { readonly mimeType: string }> {
  const format = findBySuffix(IMAGE_FORMATS, path) ?? (IMAGE_FORMATS[0] as ImageFormat);
  const { mimeType } = format;
  const size = mimeType === "image/png" ? measurePng(path, bytes) : measureImage(path, bytes, format);
  const job = { path, bytes, mimeType, ...size };
  const isHeavy = size.width * size.height > LIGHT_PIXELS;
  return {
    ...(await (isHeavy && worker.isAvailable ? worker.run(job, controls) : decodeImage(job))),
    mimeType,
  };
}
