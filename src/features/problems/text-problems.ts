// What a reader says of a file's text, as problems with their lines.
import {
  describeMisfit,
  describeValue,
  fitsField,
  isObject,
  lineOfKey,
  migrate,
  own,
  parseJsonKeepingAll,
  placeOfKey,
} from "../../document/index.ts";
import { messageOf, type Registry, UserError } from "../../plugin/index.ts";
import { assetLoaders, findBySuffix, findTemplateLoader, ownerOfSidecar } from "../../project/index.ts";
import type { Problem } from "./problem.ts";

/** A reader's message begins with the file, and then the line and the record if it knows them. */
const PLACE_IN_MESSAGE = /^:(\d+)(?::\d+)?: (?:(node|resource) "([^"]+)": )?/;

export function unreadable(path: string, error: unknown): Problem {
  const message = messageOf(error);
  const [, line, kind, id] =
    (message.startsWith(path) && PLACE_IN_MESSAGE.exec(message.slice(path.length))) || [];
  const place = { ...(line && { line: Number(line) }), ...(kind && { [kind]: id }) };
  return { severity: "error", check: "unreadable-file", path, ...place, message };
}

export function unclear(path: string, warnings: readonly string[] = []): Problem[] {
  return warnings.map((warning) => ({
    ...unreadable(path, warning),
    severity: "warning",
    check: "unclear-text",
  }));
}

/** Loading passes over what is wrong with a sidecar, so that the file beside it still shows. */
export function checkSidecar(registry: Registry, path: string, text: string): Problem[] {
  const { value, warnings } = parseJsonKeepingAll(text, path);
  if (!isObject(value)) throw new UserError(`${path} must hold one JSON object.`);
  if (value.plinth !== undefined) migrate(value, placeOfKey(text, path, "plinth"));
  const warn = (keys: string[], cause: string): void =>
    void warnings.push(`${path}:${lineOfKey(text, keys)}: ${cause}. It is ignored.`);
  const { id = "", import: settings = {} } = value;
  if (typeof id !== "string") warn(["id"], `"id" must be text, not ${describeValue(id)}`);
  if (!isObject(settings)) warn(["import"], `"import" must be an object, not ${describeValue(settings)}`);
  const owner = ownerOfSidecar(path) ?? "";
  const loaders = [
    findTemplateLoader(registry, owner),
    findBySuffix(
      registry.all(assetLoaders).filter((one) => one.settings),
      owner,
    ),
  ];
  const fields = loaders.find((loader) => loader?.settings)?.settings;
  for (const [name, setting] of Object.entries(isObject(settings) ? settings : {})) {
    const spec = own(fields, name);
    if (spec && !fitsField(spec, setting))
      warn(["import", name], describeMisfit(`import.${name}`, spec, setting));
  }
  return unclear(path, warnings);
}
