import { UserError } from "../plugin/index.ts";
import { describeValue, type JsonObject } from "./json.ts";

/** Turns a whole file of one format into the next format. */
export type Migration = (file: JsonObject) => JsonObject;

/** The first entry takes format 1 to format 2, and so on. Append only: users' files depend on every entry. */
export const MIGRATIONS: readonly Migration[] = [];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

/** Brings a file up to the current format, in memory. `file` may name the line too. */
export function migrate(content: JsonObject, file: string, migrations = MIGRATIONS): JsonObject {
  const version = content.plinth;
  const current = migrations.length + 1;
  if (version === undefined) {
    throw new UserError(`${file} has no format version. A Plinth file starts with "plinth": ${current}.`);
  }
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new UserError(
      `${file}: "plinth" must be a format version such as 1, not ${describeValue(version)}.`,
    );
  }
  if (version > current) {
    throw new UserError(
      `${file}: it has format ${version}, which is newer than this Plinth reads (${current}). Update Plinth to open it.`,
    );
  }
  return migrations
    .slice(version - 1)
    .reduce((older, step, index) => ({ ...step(older), plinth: version + index + 1 }), content);
}
