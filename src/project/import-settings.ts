import {
  type Fields,
  field,
  isObject,
  type JsonObject,
  readField,
  type ValuesOf,
} from "../document/index.ts";
import type { FileSystem } from "./file-system.ts";
import { readJsonObject } from "./identity.ts";
import { SIDECAR_SUFFIX } from "./paths.ts";

/** What a file's sidecar holds under "import". The default stands in for a value that is missing or does not fit. */
export async function readImportSettings<F extends Fields>(
  files: FileSystem,
  path: string,
  fields: F,
): Promise<ValuesOf<F>> {
  const stored = (await readJsonObject(files, path + SIDECAR_SUFFIX))?.import;
  return readField(
    field.struct({ fields: fields as Fields }),
    isObject(stored) ? stored : ({} as JsonObject),
  ) as ValuesOf<F>;
}
