// A resource in a file of its own: the record's keys at the top, and its own inline resources under "resources".
import { type Registry, UserError } from "../plugin/index.ts";
import type { Field } from "./field.ts";
import { isId, randomId } from "./ids.ts";
import { describeValue, isList, isObject, type Json, type JsonObject, own, stableText } from "./json.ts";
import { linesOfListItems } from "./json-lines.ts";
import { FORMAT_VERSION } from "./migrations.ts";
import { errorAtKey, type PlinthFile, readPlinthFile } from "./plinth-file.ts";
import { type ResourceRecord, resourceProblem } from "./scene-records.ts";
import { resourceText } from "./scene-writer.ts";
import { renameFormerFields, resourceTypes, type Schema } from "./schema.ts";

export interface ResourceFile {
  /** Its id is the file's. */
  readonly main: ResourceRecord;
  readonly inline: readonly ResourceRecord[];
  /** What was unclear in the text that it was read from. */
  readonly warnings?: readonly string[];
}

/** Stands for the id of a file that was written with none. */
export const NO_FILE_ID = "_";
const FILE_KEYS = ["plinth", "resources"];

export function newResourceFileId(): string {
  return `res_${randomId()}`;
}

/** ".particle-effect.json" for ParticleEffect. */
export function resourceSuffix(type: string): string {
  return `.${type.replace(/(?<=[a-z0-9])(?=[A-Z])/g, "-").toLowerCase()}.json`;
}

/** The type that a file's name says it holds. Of ".material.json" and ".physics-material.json" only one can fit. */
export function resourceTypeOfPath(registry: Registry, path: string): Schema | undefined {
  const lower = path.toLowerCase();
  if (!lower.endsWith(".json")) return undefined;
  return registry.all(resourceTypes).find(({ name }) => lower.endsWith(resourceSuffix(name)));
}

function withCurrentNames(registry: Registry, record: ResourceRecord): ResourceRecord {
  const schema = registry.find(resourceTypes, record.type);
  return schema ? renameFormerFields(schema, record) : record;
}

/** The inline resources of a scene's or a resource's file. */
export function readInlineResources(registry: Registry, file: PlinthFile): ResourceRecord[] {
  const { resources = [] } = file.content;
  if (!isList(resources))
    throw errorAtKey(file, "resources", `"resources" must be a list, not ${describeValue(resources)}`);
  const ids = new Set<string>();
  return resources.map((resource, index) => {
    const record = resource as ResourceRecord;
    const problem =
      resourceProblem(resource) ??
      (ids.has(record.id) ? `two resources have the id "${record.id}". Give one of them another` : undefined);
    if (problem) throw errorAtResource(file, index, problem);
    ids.add(record.id);
    return withCurrentNames(registry, record);
  });
}

function errorAtResource(file: PlinthFile, index: number, problem: string): UserError {
  const line = linesOfListItems(file.text).get("resources")?.[index];
  return line ? new UserError(`${file.path}:${line}: ${problem}.`) : errorAtKey(file, "resources", problem);
}

/** A file with no `type` has the one that its name says. */
export function readResourceFile(registry: Registry, text: string, path: string): ResourceFile {
  const file = readPlinthFile(text, path, "a resource");
  const { plinth: _version, resources: _inline, ...values } = file.content;
  const main = {
    id: NO_FILE_ID,
    type: resourceTypeOfPath(registry, path)?.name,
    ...values,
  } as ResourceRecord;
  const problem = resourceProblem(main);
  if (problem) throw errorAtKey(file, isId(main.id) ? "type" : "id", problem);
  const inline = readInlineResources(registry, file);
  const clash = inline.findIndex(({ id }) => id === main.id);
  if (clash >= 0) throw errorAtResource(file, clash, "a resource in it has the file's own id");
  return {
    main: withCurrentNames(registry, main),
    inline,
    ...(file.warnings.length > 0 && { warnings: file.warnings }),
  };
}

function memberText([key, value]: [string, Json | undefined]): string {
  return `${JSON.stringify(key)}: ${stableText(value ?? null)}`;
}

function itemizedText({ kind }: Field, list: Json): string {
  if (!isList(list) || list.length === 0 || !list.every(isObject)) return stableText(list);
  if (kind === "data")
    return `[\n    ${list.map((item) => stableText(item, ["id", "type"])).join(",\n    ")}\n  ]`;
  const lines = (item: JsonObject): string[] =>
    Object.entries(item).map((member) => `\n      ${memberText(member)}`);
  return `[\n    ${list.map((item) => `{${lines(item).join(",")}\n    }`).join(",\n    ")}\n  ]`;
}

/** One key on a line, so that two people's changes to different fields merge. */
export function writeResourceFile(registry: Registry, { main, inline }: ResourceFile): string {
  const clash = FILE_KEYS.find((key) => main[key] !== undefined);
  if (clash)
    throw new UserError(
      `A ${main.type} can't be a file, since its field "${clash}" is one of a file's keys.`,
    );
  const fields = registry.find(resourceTypes, main.type)?.fields;
  const lines = Object.entries(JSON.parse(resourceText(registry, main)) as JsonObject)
    .filter(([key, value]) => key !== "id" || value !== NO_FILE_ID)
    .map(([key, value = null]) =>
      own(fields, key)?.itemized
        ? `${JSON.stringify(key)}: ${itemizedText(own(fields, key) as Field, value)}`
        : memberText([key, value]),
    );
  const records = inline.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map((one) => resourceText(registry, one));
  if (records.length > 0) lines.push(`"resources": [\n    ${records.join(",\n    ")}\n  ]`);
  return `{\n  ${[`"plinth": ${FORMAT_VERSION}`, ...lines].join(",\n  ")}\n}\n`;
}
