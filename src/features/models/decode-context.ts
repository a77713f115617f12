import { messageOf, UserError } from "../../plugin/index.ts";
import type { JobLink, SideFile, SideReference } from "../../project/index.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** `ask` finds a side file. It throws if one that is not optional is missing. */
export type DecodeLink = JobLink<SideReference, SideFile | undefined>;

/** What the reader of one format is given. It may be in a Worker, so it can reach nothing else. */
export interface DecodeContext extends DecodeLink {
  readonly path: string;
  readonly bytes: Bytes;
  /** Notes something that the file holds and the model will not. */
  lose(what: string): void;
}

/** Readers throw the bare cause of damage. This gives the error that names the file. */
export function asModelError(path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  // A library trips over a missing part with an error that only speaks of its own code.
  const cause =
    error instanceof TypeError ? "a part that its format requires is missing or of the wrong type" : error;
  return new UserError(`${path} is damaged: ${messageOf(cause).replace(/\.$/, "")}.`, { cause: error });
}
