import type { Registry } from "../plugin/index.ts";
import type { DocumentRecord, Table } from "./changes.ts";
import type { Document } from "./document.ts";
import type { Field, Fields } from "./field.ts";
import {
  isList,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  objectText,
  own,
  stableText,
} from "./json.ts";
import { FORMAT_VERSION } from "./migrations.ts";
import {
  NODE_DEFAULTS,
  NODE_KEYS,
  type NodeRecord,
  nodeTable,
  type ResourceRecord,
  resourceTable,
  settingsTable,
} from "./scene-records.ts";
import { componentTypes, resourceTypes, type Schema } from "./schema.ts";

/**
 * A type that keeps every value is written with sorted keys, as an unknown type is, so that a file's bytes
 * don't depend on whether a plugin was loaded.
 */
function fieldsText(schema: Schema | undefined, stored: JsonObject, lead: readonly string[] = []): string {
  if (!schema?.omitDefaults) return stableText(stored, lead);
  return sparseText(
    schema.fields,
    stored,
    lead.length === 0 ? schema.fieldNames : [...lead, ...schema.fieldNames],
  );
}

function sparseText(fields: Fields, stored: JsonObject, keys: readonly string[]): string {
  return objectText(stored, keys, (value, name) => {
    const spec = own(fields, name);
    return jsonEqual(value, spec?.default) ? undefined : valueText(spec, value);
  });
}

function valueText(spec: Field | undefined, value: Json): string {
  const members = spec?.itemized && spec.of?.fields;
  if (!members || !isList(value)) return stableText(value);
  const keys = Object.keys(members);
  return `[${value.map((item) => (isObject(item) ? sparseText(members, item, keys) : stableText(item))).join(",")}]`;
}

function nodeValueText(registry: Registry, value: Json, key: string): string | undefined {
  if (jsonEqual(value, own(NODE_DEFAULTS, key))) return undefined;
  if ((key === "instance" && value === null) || (key === "overrides" && jsonEqual(value, {})))
    return undefined;
  if (key !== "components" || !isObject(value)) return stableText(value);
  return objectText(value, [], (stored, name) =>
    fieldsText(registry.find(componentTypes, name), stored as JsonObject),
  );
}

export function nodeText(registry: Registry, node: NodeRecord): string {
  return objectText(node, NODE_KEYS, (value, key) => nodeValueText(registry, value, key));
}

export function resourceText(registry: Registry, resource: ResourceRecord): string {
  return fieldsText(registry.find(resourceTypes, resource.type), resource, ["id", "type"]);
}

export function recordText(registry: Registry, table: Table, record: DocumentRecord): string {
  if (table === nodeTable) return nodeText(registry, record);
  return table === resourceTable ? resourceText(registry, record as ResourceRecord) : stableText(record);
}

function listText(registry: Registry, document: Document, table: Table): string {
  const records = document.all(table);
  if (records.size === 0) return "[]";
  const lines = [...records.keys()]
    .sort()
    .map((id) => recordText(registry, table, records.get(id) as DocumentRecord));
  return `[\n    ${lines.join(",\n    ")}\n  ]`;
}

/** Text that reads as the same scene, made many times faster than its file's. */
export function quickSceneText(document: Document, sceneId: string | undefined): string {
  const [nodes, resources] = [nodeTable, resourceTable].map((table: Table) => [
    ...document.all(table).values(),
  ]);
  return JSON.stringify({
    plinth: FORMAT_VERSION,
    id: sceneId,
    ...document.get(settingsTable, "scene")?.values,
    nodes,
    resources,
  });
}

/** The scene file: one record on a line, sorted by id, and the same bytes for the same scene. */
export function writeScene(registry: Registry, document: Document, sceneId: string | undefined): string {
  const settings = document.get(settingsTable, "scene")?.values ?? {};
  const entries: [string, string][] = [["plinth", String(FORMAT_VERSION)]];
  if (sceneId !== undefined) entries.push(["id", JSON.stringify(sceneId)]);
  for (const key of Object.keys(settings).sort()) entries.push([key, stableText(settings[key] ?? null)]);
  entries.push(["nodes", listText(registry, document, nodeTable)]);
  if (document.all(resourceTable).size > 0) {
    entries.push(["resources", listText(registry, document, resourceTable)]);
  }
  return `{\n${entries.map(([key, text]) => `  ${JSON.stringify(key)}: ${text}`).join(",\n")}\n}\n`;
}
