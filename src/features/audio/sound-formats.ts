// Each check walks its format's framing to the end without decoding a sample, which finds a file that was cut short.
import { UserError } from "../../plugin/index.ts";
import { damaged, refuseWrongFile, tagAt, truncated } from "../../project/index.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export interface SoundFormat {
  /** Such as "a WAV sound". */
  readonly kind: string;
  readonly mimeType: string;
  readonly suffixes: readonly string[];
  matches(bytes: Bytes): boolean;
  /** Reading past the end of `view` counts as truncation. */
  check(name: string, bytes: Bytes, view: DataView): void;
}

/** What a program writes for a length when it streams a file, and can't go back to fill it in. */
const UNKNOWN_LENGTH = 0x7fff_f000;

function checkWav(name: string, bytes: Bytes, view: DataView): void {
  let hasFormat = false;
  for (let at = 12; ; ) {
    const [chunk, length] = [tagAt(bytes, at, 4), view.getUint32(at + 4, true)];
    if (chunk === "data") {
      if (!hasFormat) throw damaged(name, "it does not say how its samples are stored");
      if (length < UNKNOWN_LENGTH && at + 8 + length > bytes.length) throw truncated(name, bytes);
      return;
    }
    hasFormat ||= chunk === "fmt " && view.getUint16(at + 10, true) > 0 && view.getUint32(at + 12, true) > 0;
    at += 8 + length + (length % 2);
  }
}

const LAST_PAGE = 4;

function checkOgg(name: string, bytes: Bytes, view: DataView): void {
  let hasEnded = false;
  let at = 0;
  while (tagAt(bytes, at, 4) === "OggS") {
    hasEnded = (view.getUint8(at + 5) & LAST_PAGE) !== 0;
    const body = at + 27 + view.getUint8(at + 26);
    at = bytes.subarray(at + 27, body).reduce((end, length) => end + length, body);
  }
  if (!hasEnded && at + 4 <= bytes.length) throw damaged(name, `it can't be read from byte ${at} on`);
  if (!hasEnded || at > bytes.length) throw truncated(name, bytes);
  if (!/vorbis|OpusHead|FLAC/.test(tagAt(bytes, 28, 512)))
    throw new UserError(`${name} holds no Vorbis, Opus or FLAC sound. Export it again as Ogg Vorbis.`);
}

/** In kilobits a second, by the index in a frame's header. */
const MPEG_1_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const SAMPLE_RATES = [44_100, 48_000, 32_000];
/** What the sample rate is divided by, for MPEG 2.5, no version, MPEG 2 and MPEG 1. */
const RATE_DIVISORS = [4, 0, 2, 1];

/** Zero where no Layer III frame starts. */
function frameLengthAt(bytes: Bytes, at: number): number {
  const [sync, format = 0, rates = 0] = bytes.subarray(at, at + 3);
  if (sync !== 0xff || (format & 0xe6) !== 0xe2) return 0;
  const divisor = RATE_DIVISORS[(format >> 3) & 3];
  const bitRate = (divisor === 1 ? MPEG_1_RATES : MPEG_2_RATES)[rates >> 4];
  const sampleRate = SAMPLE_RATES[(rates >> 2) & 3];
  if (!divisor || !bitRate || !sampleRate) return 0;
  return (
    Math.floor(((divisor === 1 ? 144_000 : 72_000) * bitRate * divisor) / sampleRate) + ((rates >> 1) & 1)
  );
}

/** Where the frames start: after any ID3 tags, and the zeros that pad them. */
function startOfFrames(bytes: Bytes): number {
  let at = 0;
  while (tagAt(bytes, at, 3) === "ID3")
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((size, byte) => size * 128 + byte, 0);
  while (bytes[at] === 0) at++;
  return at;
}

/** How far past the tags the first frame is looked for. */
const MOST_JUNK = 4096;

function checkMp3(name: string, bytes: Bytes, view: DataView): void {
  let start = startOfFrames(bytes);
  const limit = start + MOST_JUNK;
  while (start < limit && frameLengthAt(bytes, start) === 0) start++;
  if (start === limit)
    throw limit > bytes.length ? truncated(name, bytes) : damaged(name, "it has no MP3 frames");
  let at = start;
  let frames = 0;
  for (; frameLengthAt(bytes, at) > 0; frames++) at += frameLengthAt(bytes, at);
  const endsInHeader = bytes[at] === 0xff && bytes.length - at < 3;
  // A cut that falls between two frames shows only against the count that most encoders put in the first.
  const summary = tagAt(bytes, start, 44).search(/Xing|Info/);
  const isCounted = summary >= 0 && (view.getUint32(start + summary + 4) & 1) === 1;
  const isShort = at === bytes.length && isCounted && frames < view.getUint32(start + summary + 8);
  if (at > bytes.length || endsInHeader || isShort) throw truncated(name, bytes);
}

export const SOUND_FORMATS: readonly SoundFormat[] = [
  {
    kind: "a WAV sound",
    mimeType: "audio/wav",
    suffixes: [".wav"],
    matches: (bytes) => /^(RIFF|RF64)$/.test(tagAt(bytes, 0, 4)) && "WAVE".startsWith(tagAt(bytes, 8, 4)),
    check: checkWav,
  },
  {
    kind: "an Ogg sound",
    mimeType: "audio/ogg",
    suffixes: [".ogg"],
    matches: (bytes) => tagAt(bytes, 0, 4) === "OggS",
    check: checkOgg,
  },
  {
    kind: "an MP3 sound",
    mimeType: "audio/mpeg",
    suffixes: [".mp3"],
    matches: (bytes) => tagAt(bytes, 0, 3) === "ID3" || frameLengthAt(bytes, startOfFrames(bytes)) > 0,
    check: checkMp3,
  },
];

/** Throws a UserError that names the file and the cause, unless it is a whole sound of this format. */
export function checkSound(name: string, bytes: Bytes, format: SoundFormat): void {
  if (!format.matches(bytes)) refuseWrongFile(name, bytes, format.kind);
  try {
    format.check(name, bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    throw error instanceof RangeError ? truncated(name, bytes) : error;
  }
}
