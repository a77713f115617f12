import { countText } from "../../document/index.ts";

/** Of the data that a file only claims: what is compressed, and the zeros of a glTF accessor that has no view. */
export const MOST_UNPACKED_BYTES = 1_000_000_000;

export function checkUnpackedBytes(bytes: number): void {
  if (bytes > MOST_UNPACKED_BYTES)
    throw new Error(
      `it would unpack to ${countText(Math.ceil(bytes / 1e6))} MB, and the limit is ${countText(MOST_UNPACKED_BYTES / 1e6)} MB`,
    );
}
