import { messageOf, UserError } from "../../plugin/index.ts";
import {
  type FileSystem,
  findSideFile,
  folderOf,
  isAbsoluteReference,
  joinPath,
  readerNear,
  refuseLfsPointer,
} from "../../project/index.ts";
import type { DecodeLink } from "./decode-context.ts";

/** Answers a decoder's requests for the side files of one model. */
export function sideFileReader(model: string, files: FileSystem): DecodeLink["ask"] {
  const read = readerNear(model, files);
  return async (reference) => {
    const { written, optional } = reference;
    try {
      const found = await findSideFile(model, reference, read);
      if (found) refuseLfsPointer(joinPath(folderOf(model), found.relative), found.bytes);
      if (found || optional) return found;
      if (!isAbsoluteReference(written))
        throw new UserError(
          `${joinPath(folderOf(model), written)} is missing. Put it back or import the model again.`,
        );
      throw new UserError(`${written} is not a relative path, and no file of that name is beside the model.`);
    } catch (error) {
      throw new UserError(`${model} needs another file. ${messageOf(error)}`, { cause: error });
    }
  };
}
