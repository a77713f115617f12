import { UserError } from "../plugin/index.ts";
import { MOST_TEXT_BYTES, sizeProblem } from "./limits.ts";

/** Decodes a text file as editors on any system save it: UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const tooLarge = sizeProblem(bytes.length, MOST_TEXT_BYTES);
  if (tooLarge) throw new UserError(`${file} ${tooLarge}`);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${file} is not UTF-8 or UTF-16 text. Save it as UTF-8 and open it again.`);
  }
}

export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

/** For a file that may not be text at all, where a zero is no sign of UTF-16. */
export function encodingByMark(bytes: Uint8Array): string {
  return (bytes[0] ?? 0) + (bytes[1] ?? 0) === 0xfe + 0xff ? encodingOf(bytes) : "utf-8";
}

export function lineAt(text: string, offset: number): number {
  const ending = /\r\n?|\n/g;
  let line = 1;
  while (ending.test(text) && ending.lastIndex <= offset) line++;
  return line;
}

/** Where a conflict that git has marked begins. */
export function findConflictMarker(text: string): number | undefined {
  return text.includes("<<<<<<<") ? /^<{7}( |$)/m.exec(text)?.index : undefined;
}

/** Refuses what git leaves in place of a file's text: an LFS pointer, or both sides of a conflict. */
export function refuseGitLeftovers(text: string, file: string): void {
  if (text.startsWith("version https://git-lfs")) {
    throw new UserError(`${file} is a Git LFS pointer, not the file itself. Run "git lfs pull".`);
  }
  const conflict = findConflictMarker(text);
  if (conflict === undefined) return;
  const line = lineAt(text, conflict);
  throw new UserError(`${file}:${line}: git conflict markers. Resolve the conflict and open it again.`);
}
