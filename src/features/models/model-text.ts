import type { Bytes } from "./decode-context.ts";

/** OBJ, MTL and STL name no encoding. What is not UTF-16 or UTF-8 is taken for Windows' Western one. */
export function modelText(bytes: Bytes): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A number of a model's text, or NaN. Exporters that follow their user's language write a decimal comma. */
export function numberIn(word: string | undefined): number {
  if (!word) return Number.NaN;
  const value = Number(word);
  return Number.isNaN(value) ? Number(word.replace(/(?<=\d),(?=\d)/, ".")) : value;
}
