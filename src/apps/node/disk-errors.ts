import { messageOf, UserError } from "../../plugin/index.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full. Free some space and try again",
  EDQUOT: "the disk quota is used up. Free some space and try again",
  EACCES: "permission is denied",
  EPERM: "permission is denied, or another program has it open",
  EROFS: "the disk is read-only",
  EBUSY: "another program has it open",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is a file, not a folder",
  ENOENT: "it does not exist",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "its name is too long",
  EMFILE: "too many files are open",
  EFBIG: "it is too large for this disk",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB",
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Words a failure of the operating system for a person. */
export function diskError(action: "read" | "write" | "move", path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const cause = CAUSES[errorCode(error) ?? ""] ?? messageOf(error);
  return new UserError(`Can't ${action} ${path}: ${cause}.`, { cause: error });
}

/** For `.catch`: a path that leads to nothing gives undefined, and other failures go on. */
export function undefinedIfMissing(error: unknown): undefined {
  if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
  throw error;
}
