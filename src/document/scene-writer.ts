import type { Registry } from "../plugin/index.ts";
import type { ChangeSet, DocumentRecord, Table } from "./changes.ts";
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
import { writeRecord } from "./record-store.ts";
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
import { sortById } from "./sort-by-id.ts";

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

/** A scene's records at one moment. They are immutable, so later edits leave it as it is. */
export interface SceneSnapshot {
  readonly sceneId: string | undefined;
  readonly settings: JsonObject;
  readonly nodes: readonly NodeRecord[];
  readonly resources: readonly ResourceRecord[];
}

export function snapshotOf(document: Pick<Document, "all">, sceneId: string | undefined): SceneSnapshot {
  return {
    sceneId,
    settings: document.all(settingsTable).get("scene")?.values ?? {},
    nodes: [...document.all(nodeTable).values()],
    resources: [...document.all(resourceTable).values()],
  };
}

/** What a scene would hold with one side of some changes in place of its own records. */
export function snapshotWith(
  document: Document,
  sceneId: string | undefined,
  changes: ChangeSet,
  side: "before" | "after",
): SceneSnapshot {
  const all = <T extends DocumentRecord>(table: Table<T>): Map<string, T> => {
    const records = new Map(document.all(table));
    for (const change of changes.of(table)) writeRecord(records, change.id, change[side]);
    return records;
  };
  return snapshotOf({ all }, sceneId);
}

/** Text that reads as the same scene, made many times faster than its file's. */
export function quickSceneText(document: Document, sceneId: string | undefined): string {
  const { settings, nodes, resources } = snapshotOf(document, sceneId);
  return JSON.stringify({ plinth: FORMAT_VERSION, id: sceneId, ...settings, nodes, resources });
}

/** In characters. */
const PIECE = 32_000;

function* listPieces(
  registry: Registry,
  table: Table,
  records: readonly DocumentRecord[],
): Generator<string | undefined> {
  let piece = `,\n  "${table.name}": [`;
  let separator = "\n    ";
  for (const place of yield* sortById(records)) {
    piece += separator + recordText(registry, table, records[place] as DocumentRecord);
    separator = ",\n    ";
    if (piece.length < PIECE) continue;
    yield piece;
    piece = "";
  }
  yield piece + (records.length > 0 ? "\n  ]" : "]");
}

/** The scene file a little at a time, in pieces that hold whole records. Undefined is only a chance to pause. */
export function* scenePieces(registry: Registry, snapshot: SceneSnapshot): Generator<string | undefined> {
  const { sceneId, settings, nodes, resources } = snapshot;
  yield `{\n  "plinth": ${FORMAT_VERSION}`;
  if (sceneId !== undefined) yield `,\n  "id": ${JSON.stringify(sceneId)}`;
  for (const key of Object.keys(settings).sort())
    yield `,\n  ${JSON.stringify(key)}: ${stableText(settings[key] ?? null)}`;
  yield* listPieces(registry, nodeTable, nodes);
  if (resources.length > 0) yield* listPieces(registry, resourceTable, resources);
  yield "\n}\n";
}

/** The scene file: one record on a line, sorted by id, and the same bytes for the same scene. */
export function writeScene(registry: Registry, document: Document, sceneId: string | undefined): string {
  return [...scenePieces(registry, snapshotOf(document, sceneId))].join("");
}
