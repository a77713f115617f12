// Each reader walks its format's framing to the end without decoding a pixel, which finds a file that was cut short.
import { LONGEST_IMAGE_SIDE } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { damaged, refuseWrongFile, tagAt, truncated } from "../../project/index.ts";
import { measurePng } from "./read-png.ts";

type Bytes = Uint8Array<ArrayBuffer>;

interface Size {
  readonly width: number;
  readonly height: number;
}

export interface ImageFormat {
  /** Such as "a JPEG image". */
  readonly kind: string;
  readonly mimeType: string;
  readonly suffixes: readonly string[];
  matches(bytes: Bytes): boolean;
  /** Reading past the end of `view` counts as truncation. */
  measure(name: string, bytes: Bytes, view: DataView): Size;
}

const JPEG_END = 0xd9;
/** The markers from C0 to CF start a frame, but for these three tables. */
const JPEG_TABLES = [0xc4, 0xc8, 0xcc];

function measureJpeg(name: string, bytes: Bytes, view: DataView): Size {
  let size: Size | undefined;
  // Segments are skipped by their length, as one may hold a whole thumbnail with an end marker of its own.
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = view.getUint8(at + 1);
    if (marker === JPEG_END && size) return size;
    if (marker === JPEG_END) throw damaged(name, "it has no picture");
    if (marker >> 4 === 0xc && !JPEG_TABLES.includes(marker))
      size ??= { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    const standsAlone = marker <= 1 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8);
    at += standsAlone ? 1 : 2 + view.getUint16(at + 2);
  }
  throw truncated(name, bytes);
}

function measureWebp(name: string, bytes: Bytes, view: DataView): Size {
  if (view.getUint32(4, true) + 8 > bytes.length) throw truncated(name, bytes);
  const chunk = tagAt(bytes, 12, 4);
  if (chunk === "VP8 ")
    return { width: view.getUint16(26, true) & 0x3fff, height: view.getUint16(28, true) & 0x3fff };
  if (chunk === "VP8L") {
    const bits = view.getUint32(21, true);
    return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
  }
  if (chunk !== "VP8X") throw damaged(name, "it has no picture");
  return { width: (view.getUint32(23, true) >>> 8) + 1, height: (view.getUint32(26, true) >>> 8) + 1 };
}

function measureHdr(name: string, bytes: Bytes, view: DataView): Size {
  const header = /\n\r?\n([-+][XY]) (\d+) ([-+][XY]) (\d+)\r?\n/.exec(tagAt(bytes, 0, 8192));
  if (!header)
    throw bytes.length < 8192 ? truncated(name, bytes) : damaged(name, "it does not give its size");
  if (header[1] !== "-Y" || header[3] !== "+X")
    throw new UserError(`${name} is stored turned or mirrored. Save it with its rows from the top down.`);
  const [width, height] = [Number(header[4]), Number(header[2])];
  let at = header.index + header[0].length;
  const isPacked = width >= 8 && view.getUint32(at) === 0x02020000 + width;
  if (!isPacked) at += width * height * 4;
  for (let row = 0; isPacked && row < height; row++) {
    if (view.getUint32(at) !== 0x02020000 + width) throw damaged(name, `row ${row + 1} can't be read`);
    at = endOfPackedRow(view, at + 4, width);
  }
  if (at > bytes.length) throw truncated(name, bytes);
  return { width, height };
}

/** A count above 128 repeats one byte, and any other is followed by that many. */
function endOfPackedRow(view: DataView, start: number, width: number): number {
  let at = start;
  for (let left = width * 4; left > 0; ) {
    const count = view.getUint8(at);
    left -= count > 128 ? count - 128 : count;
    at += count > 128 ? 2 : 1 + count;
  }
  return at;
}

function measureKtx2(name: string, bytes: Bytes, view: DataView): Size {
  for (let level = 0; level < Math.max(view.getUint32(40, true), 1); level++) {
    const end = view.getBigUint64(80 + level * 24, true) + view.getBigUint64(88 + level * 24, true);
    if (end > bytes.length) throw truncated(name, bytes);
  }
  return { width: view.getUint32(20, true), height: view.getUint32(24, true) };
}

export const IMAGE_FORMATS: readonly ImageFormat[] = [
  {
    kind: "a PNG image",
    mimeType: "image/png",
    suffixes: [".png"],
    matches: (bytes) => tagAt(bytes, 0, 4) === "\x89PNG",
    measure: measurePng,
  },
  {
    kind: "a JPEG image",
    mimeType: "image/jpeg",
    suffixes: [".jpg", ".jpeg"],
    matches: (bytes) => tagAt(bytes, 0, 3) === "\xff\xd8\xff",
    measure: measureJpeg,
  },
  {
    kind: "a WebP image",
    mimeType: "image/webp",
    suffixes: [".webp"],
    matches: (bytes) => tagAt(bytes, 0, 4) === "RIFF" && tagAt(bytes, 8, 4) === "WEBP",
    measure: measureWebp,
  },
  {
    kind: "a Radiance HDR image",
    mimeType: "image/vnd.radiance",
    suffixes: [".hdr"],
    matches: (bytes) => tagAt(bytes, 0, 2) === "#?",
    measure: measureHdr,
  },
  {
    kind: "a KTX2 texture",
    mimeType: "image/ktx2",
    suffixes: [".ktx2"],
    matches: (bytes) => tagAt(bytes, 0, 7) === "\xabKTX 20",
    measure: measureKtx2,
  },
];

/** Throws a UserError that names the file and the cause, unless it is a whole image of this format. */
export function measureImage(name: string, bytes: Bytes, format: ImageFormat): Size {
  if (!format.matches(bytes)) refuseWrongFile(name, bytes, format.kind);
  try {
    const size = format.measure(name, bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    if ([size.width, size.height].every((side) => side >= 1 && side <= LONGEST_IMAGE_SIDE)) return size;
    throw new UserError(
      `${name} is ${size.width} × ${size.height} pixels. Each side must be from 1 to ${LONGEST_IMAGE_SIDE}.`,
    );
  } catch (error) {
    throw error instanceof RangeError ? truncated(name, bytes) : error;
  }
}
