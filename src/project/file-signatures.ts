import { UserError } from "../plugin/index.ts";
import { refuseLfsPointer } from "./importers.ts";

/** Some bytes as one character each, to compare with a format's tags. */
export function tagAt(bytes: Uint8Array, start: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(start, start + length));
}

/** What files that turn up under a wrong name start with. The first that fits counts. */
const SIGNATURES: readonly (readonly [start: string, kind: string, offset?: number])[] = [
  ["\x89PNG", "a PNG image"],
  ["\xff\xd8\xff", "a JPEG image"],
  ["WEBP", "a WebP image", 8],
  ["ftypavif", "an AVIF image", 4],
  ["ftyp", "an MP4 or HEIC file", 4],
  ["GIF8", "a GIF image"],
  ["8BPS", "a Photoshop document"],
  ["v/1\x01", "an OpenEXR image"],
  ["#?R", "a Radiance HDR image"],
  ["\xabKTX 20", "a KTX2 texture"],
  ["WAVE", "a WAV sound", 8],
  ["OggS", "an Ogg sound"],
  ["fLaC", "a FLAC sound"],
  ["ID3", "an MP3 sound"],
  ["glTF\x02", "a GLB model"],
  ["Kaydara FBX", "an FBX model"],
  ["BLENDER", "a Blender file"],
  ["PK\x03\x04", "a ZIP archive"],
  ["%PDF", "a PDF document"],
];

/** Such as "a JPEG image", if the content is of a well-known kind. */
export function kindOfContent(bytes: Uint8Array): string | undefined {
  if (/^\s*<(!doctype html|html)/i.test(tagAt(bytes, 0, 64))) return "a web page";
  return SIGNATURES.find(([start, , offset = 0]) => tagAt(bytes, offset, start.length) === start)?.[1];
}

/** Throws the most telling reason why a file is not `wanted`, such as "a WAV sound". */
export function refuseWrongFile(name: string, bytes: Uint8Array<ArrayBuffer>, wanted: string): never {
  if (bytes.length === 0) throw new UserError(`${name} is empty.`);
  refuseLfsPointer(name, bytes);
  const kind = kindOfContent(bytes);
  throw new UserError(
    kind && kind !== wanted
      ? `${name} is ${kind}, not ${wanted}. Give it the right extension, or export it again.`
      : `${name} is not ${wanted}: it does not start as one does.`,
  );
}

export function truncated(name: string, bytes: Uint8Array): UserError {
  return new UserError(`${name} is truncated: it ends after ${bytes.length} bytes. Copy or save it again.`);
}

export function damaged(name: string, cause: string): UserError {
  return new UserError(`${name} is damaged: ${cause}. Copy or save it again.`);
}
