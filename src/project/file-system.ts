import { UserError } from "../plugin/index.ts";

/** Paths are relative to the project's root, with forward slashes. */
export interface FileEntry {
  readonly path: string;
  readonly size: number;
  /** Milliseconds since 1970. */
  readonly modified: number;
}

export interface FileContent {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** A hash of the bytes, so that touching a file does not count as changing it. */
  readonly version: string;
}

/** What a write expects to find: the version that was read, no file, or anything. */
export type Expectation = { readonly version: string } | "absent" | "any";

/** The file is not what the write expected. Nothing was written. */
export class FileConflictError extends UserError {
  constructor(
    readonly path: string,
    expected: Expectation,
  ) {
    super(
      expected === "absent" ? `${path} already exists.` : `${path} has changed on disk since it was opened.`,
    );
  }
}

/** One project folder. Failures are UserErrors that name the file and the cause. */
export interface FileSystem {
  /** Every file, except those in node_modules and those with a part that starts with a dot. */
  list(): Promise<FileEntry[]>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<FileContent | undefined>;
  /** A quicker way to many small files. It may give undefined for any, and `read` then tells why. */
  readMany?(paths: readonly string[]): Promise<(Uint8Array<ArrayBuffer> | undefined)[]>;
  /**
   * Writes atomically, making folders as needed, and gives the new version. A file that was expected at
   * a version and has since been deleted is simply written again: nothing can be lost by that.
   */
  write(path: string, bytes: Uint8Array<ArrayBuffer>, expect: Expectation): Promise<string>;
  /** Moves a file, making folders as needed. It never replaces another. */
  move(from: string, to: string): Promise<void>;
}

/** Whether a write may go ahead, given the version on disk. Every file system decides it the same way. */
export function meetsExpectation(current: string | undefined, expect: Expectation): boolean {
  if (expect === "any" || current === undefined) return true;
  return expect !== "absent" && expect.version === current;
}
