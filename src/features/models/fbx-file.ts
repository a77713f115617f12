// What can be learnt of an FBX file without parsing it.
import { UserError } from "../../plugin/index.ts";
import { refuseWrongFile, tagAt, truncated } from "../../project/index.ts";
import type { Bytes } from "./decode-context.ts";
import { modelText } from "./model-text.ts";
import { checkUnpackedBytes } from "./unpacked-size.ts";

const BINARY_START = "Kaydara FBX Binary";
const FIRST_RECORD = 27;
/** From this version on, a record's offsets have 64 bits. */
const WIDE_VERSION = 7500;

export function isBinaryFbx(bytes: Bytes): boolean {
  return tagAt(bytes, 0, BINARY_START.length) === BINARY_START;
}

/** Throws a UserError unless it is a whole FBX file of a version that can be read. */
export function checkFbx(name: string, bytes: Bytes): void {
  const version = isBinaryFbx(bytes) ? checkBinary(name, bytes) : checkText(name, bytes);
  if (version < 7000)
    throw new UserError(
      `${name} is FBX ${version / 1000}, and Plinth reads FBX 7. Export it again as FBX 2011 or later.`,
    );
}

/** Each top record gives its own end, and one of zeros follows the last. */
function checkBinary(name: string, bytes: Bytes): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = FIRST_RECORD; at + 13 <= bytes.length; ) {
    const version = view.getUint32(FIRST_RECORD - 4, true);
    const end = version >= WIDE_VERSION ? Number(view.getBigUint64(at, true)) : view.getUint32(at, true);
    if (end === 0) {
      checkUnpackedBytes(unpackedBytesOf(view, version));
      return version;
    }
    if (end <= at) throw new Error("a record ends before it starts");
    at = end;
  }
  throw truncated(name, bytes);
}

/** The bytes of a value, by the letter of its type. A small letter is an array of such values. */
const VALUE_SIZES: Readonly<Record<string, number>> = { B: 1, C: 1, Y: 2, F: 4, I: 4, D: 8, L: 8 };
const ARRAY_HEADER = 12;

/** What its compressed arrays claim. A record's children follow its values, so one pass meets them all. */
function unpackedBytesOf(view: DataView, version: number): number {
  const wordSize = version >= WIDE_VERSION ? 8 : 4;
  const numberAt = (at: number): number => (at + 4 <= view.byteLength ? view.getUint32(at, true) : 0);
  let unpacked = 0;
  for (let at = FIRST_RECORD; at + wordSize * 3 < view.byteLength; ) {
    const count = numberAt(at) === 0 ? 0 : numberAt(at + wordSize);
    at += wordSize * 3 + 1 + view.getUint8(at + wordSize * 3);
    for (let value = 0; value < count && at < view.byteLength; value++) {
      const type = String.fromCharCode(view.getUint8(at++));
      const size = VALUE_SIZES[type.toUpperCase()];
      if (type === "S" || type === "R") at += 4 + numberAt(at);
      else if (size === undefined) return unpacked;
      else if (type in VALUE_SIZES) at += size;
      else {
        const [length, isPacked] = [numberAt(at) * size, numberAt(at + 4) !== 0];
        if (isPacked) unpacked += length;
        at += ARRAY_HEADER + (isPacked ? numberAt(at + 8) : length);
      }
    }
  }
  return unpacked;
}

function checkText(name: string, bytes: Bytes): number {
  const text = modelText(bytes);
  const version = /FBXVersion:\s*(\d+)/.exec(text)?.[1];
  if (!version && !text.startsWith("; FBX")) refuseWrongFile(name, bytes, "an FBX model");
  const connections = text.lastIndexOf("Connections:");
  if (!version || connections < 0 || !text.includes("}", connections)) throw truncated(name, bytes);
  return Number(version);
}

/** A record's name with its length before it, and then the mark of a string. */
const NAME_RECORD = "\x10RelativeFilenameS";
/** Only an absolute name, for exporters that leave the relative one empty. */
const FULL_NAME_RECORD = "\x08FilenameS";

function stringsAfter(bytes: Bytes, record: string): string[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [first, second] = [record.charCodeAt(0), record.charCodeAt(1)];
  const strings: string[] = [];
  for (let at = bytes.indexOf(first); at >= 0; at = bytes.indexOf(first, at + 1)) {
    const start = at + record.length + 4;
    if (bytes[at + 1] !== second || start > bytes.length || tagAt(bytes, at, record.length) !== record)
      continue;
    strings.push(modelText(bytes.subarray(start, start + Math.min(view.getUint32(start - 4, true), 4096))));
  }
  return strings;
}

export function lastNameOf(path: string): string {
  return path.split(/[\\/]/).pop() ?? path;
}

/** The images that it names, embedded or not. */
export function fbxTextureNames(bytes: Bytes): string[] {
  const text = isBinaryFbx(bytes) ? undefined : modelText(bytes);
  const named = (record: string, pattern: RegExp): string[] =>
    text === undefined
      ? stringsAfter(bytes, record)
      : Array.from(text.matchAll(pattern), ([, name = ""]) => name);
  const relative = named(NAME_RECORD, /\bRelativeFilename:\s*"(.*)"/g);
  const known = new Set(relative.map(lastNameOf));
  const full = named(FULL_NAME_RECORD, /\bFilename:\s*"(.*)"/g).filter(
    (name) => !known.has(lastNameOf(name)),
  );
  return [...new Set([...relative, ...full])].filter((name) => name !== "");
}
