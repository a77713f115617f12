import { type Registry, UserError } from "../plugin/index.ts";
import type { DocumentRecord, Table } from "./changes.ts";
import type { Document } from "./document.ts";
import { describeValue, isList, isObject, type Json, type JsonObject } from "./json.ts";
import { linesOfListItems, placeOfKey } from "./json-lines.ts";
import { countOf, measureText } from "./json-measures.ts";
import { countText, MOST_SCENE_NODES } from "./limits.ts";
import { orderKeysAfter } from "./order-keys.ts";
import { findParentProblem } from "./parent-links.ts";
import { errorAtKey, type PlinthFile, readPlinthFile } from "./plinth-file.ts";
import { createSceneDocument } from "./scene-document.ts";
import {
  findComponentMisfits,
  type NodeRecord,
  nodeProblem,
  nodeTable,
  type ResourceRecord,
  resourceProblem,
  resourceTable,
  settingsTable,
} from "./scene-records.ts";
import { componentTypes, findMisfits, renameFormerFields, resourceTypes, type Schema } from "./schema.ts";
import { SPACES } from "./space.ts";

export interface LoadedScene {
  readonly sceneId: string | undefined;
  readonly document: Document;
  /** Values that don't fit their fields. They are kept in the file, and their defaults are used meanwhile. */
  readonly warnings: readonly string[];
  /** Those of the warnings that only the text shows, and the document does not. */
  readonly textWarnings: readonly string[];
}

/** Freshly parsed and not yet in a document, so it may still be completed in place. */
type Draft<T> = { -readonly [K in keyof T]: T[K] };

const MOST_WARNINGS = 20;

/** Words a problem with the file and line of the record that has it. */
class Places {
  private lines: ReadonlyMap<string, readonly number[]> | undefined;

  constructor(readonly source: PlinthFile) {}

  describe(table: Table, index: number, record: unknown, problem: string): string {
    this.lines ??= linesOfListItems(this.source.text);
    const line = this.lines.get(table.name)?.[index];
    const name = isObject(record) && typeof record.id === "string" ? `"${record.id}"` : index + 1;
    const kind = table === nodeTable ? "node" : "resource";
    return `${this.source.path}${line === undefined ? "" : `:${line}`}: ${kind} ${name}: ${problem}.`;
  }
}

/** Reads a scene whole, or throws an error that names the file, the line and the cause. */
export function readScene(registry: Registry, text: string, file: string): LoadedScene {
  refuseTooManyNodes(text, file);
  const source = readPlinthFile(text, file, "a scene");
  const { plinth: _version, id, nodes = [], resources = [], ...settings } = source.content;
  if (id !== undefined && typeof id !== "string") {
    throw errorAtKey(source, "id", `the scene's id must be text, not ${describeValue(id)}`);
  }

  const places = new Places(source);
  const nodesById = readTable(places, nodeTable, nodes, nodeProblem);
  const resourcesById = readTable(places, resourceTable, resources, resourceProblem);
  const nodeList = nodes as Draft<NodeRecord>[];
  shareParentIds(nodeList);
  if (resourcesById.size > 0) shareInlineReferences(nodeList);
  const found = findParentProblem(nodesById, nodeList);
  if (found) {
    throw new UserError(places.describe(nodeTable, nodeList.indexOf(found.node), found.node, found.problem));
  }
  giveOrderKeys(nodeList);
  renameFields(registry, nodeList, resourcesById);

  const contents = new Map<Table, Map<string, DocumentRecord>>([
    [nodeTable, nodesById],
    [resourceTable, resourcesById],
    [settingsTable, new Map([["scene", { id: "scene", values: settings }]])],
  ]);
  const warnings = collectWarnings(registry, places, nodeList, [...resourcesById.values()]);
  warnings.push(...source.warnings);
  if (settings.space !== undefined && !SPACES.some((space) => space === settings.space)) {
    warnings.push(
      `${placeOfKey(text, file, "space")}: space must be "2d" or "3d", not ${describeValue(settings.space)}. The value is kept, and "3d" is used.`,
    );
  }
  return {
    sceneId: id,
    document: createSceneDocument(registry, contents),
    warnings,
    textWarnings: source.warnings,
  };
}

const SHORTEST_NODE = '{"id":"a"},'.length;

/** Before parsing, which would take the memory that the limit is there to spare. The cheaper tests come first. */
function refuseTooManyNodes(text: string, file: string): void {
  if (text.length < MOST_SCENE_NODES * SHORTEST_NODE || countOf('"id"', text) <= MOST_SCENE_NODES) return;
  const { records } = measureText(text);
  if (records <= MOST_SCENE_NODES) return;
  throw new UserError(
    `${file} has ${countText(records)} nodes, and the limit is ${countText(MOST_SCENE_NODES)}. Split it into several scenes.`,
  );
}

function readTable<T extends DocumentRecord>(
  places: Places,
  table: Table<T>,
  list: Json,
  problemOf: (record: unknown) => string | undefined,
): Map<string, T> {
  if (!isList(list)) {
    throw errorAtKey(places.source, table.name, `"${table.name}" must be a list, not ${describeValue(list)}`);
  }
  const records = new Map<string, T>();
  for (let index = 0; index < list.length; index++) {
    const record = list[index] as T;
    let problem = problemOf(record);
    if (!problem && records.set(record.id, record).size <= index)
      problem = "duplicate id; give one of them another";
    if (problem) throw new UserError(places.describe(table, index, record, problem));
  }
  return records;
}

/** The parser gives each child its own copy of its parent's id. One copy is less to keep, and faster to look up. */
function shareParentIds(nodes: readonly Draft<NodeRecord>[]): void {
  const shared = new Map<string, string>();
  for (const node of nodes) {
    if (node.parent == null) continue;
    const known = shared.get(node.parent);
    if (known === undefined) shared.set(node.parent, node.parent);
    else node.parent = known;
  }
}

/** Likewise for `{"res": id}`, of which a large scene has one in nearly every node. */
function shareInlineReferences(nodes: readonly NodeRecord[]): void {
  const shared = new Map<unknown, Json>();
  for (const { components } of nodes) {
    for (const name in components) {
      const values = components[name] as Draft<JsonObject>;
      for (const key in values) {
        const value = values[key];
        if (!isObject(value) || value.res === undefined || countKeys(value) > 1) continue;
        const known = shared.get(value.res);
        if (known === undefined) shared.set(value.res, value);
        else values[key] = known;
      }
    }
  }
}

function countKeys(object: JsonObject): number {
  let count = 0;
  for (const _ in object) count++;
  return count;
}

/** Nodes without a key follow their keyed siblings, in file order. */
function giveOrderKeys(nodes: readonly Draft<NodeRecord>[]): void {
  if (nodes.every((node) => node.order !== undefined)) return;
  const families = new Map<string, { last: string | undefined; unkeyed: Draft<NodeRecord>[] }>();
  for (const node of nodes) {
    let family = families.get(node.parent ?? "");
    if (!family) {
      family = { last: undefined, unkeyed: [] };
      families.set(node.parent ?? "", family);
    }
    if (node.order === undefined) family.unkeyed.push(node);
    else if (family.last === undefined || node.order > family.last) family.last = node.order;
  }
  // Families with no keys at all share one run of strings.
  let shared: string[] = [];
  for (const { last, unkeyed } of families.values()) {
    if (last === undefined && shared.length < unkeyed.length)
      shared = orderKeysAfter(undefined, unkeyed.length);
    const keys = last === undefined ? shared : orderKeysAfter(last, unkeyed.length);
    unkeyed.forEach((node, index) => {
      node.order = keys[index];
    });
  }
}

function renameFields(
  registry: Registry,
  nodes: readonly NodeRecord[],
  resources: Map<string, ResourceRecord>,
): void {
  const hasFormerNames = (schema: Schema): boolean =>
    Object.values(schema.fields).some((spec) => spec.formerNames);
  for (const schema of registry.all(componentTypes).filter(hasFormerNames)) {
    for (const holder of nodes.flatMap((node) => [node, ...Object.values(node.overrides ?? {})])) {
      const components = holder?.components as Record<string, JsonObject | null> | undefined;
      const stored = components?.[schema.name];
      if (components && stored) components[schema.name] = renameFormerFields(schema, stored);
    }
  }
  for (const resource of resources.values()) {
    const schema = registry.find(resourceTypes, resource.type);
    if (schema) resources.set(resource.id, renameFormerFields(schema, resource));
  }
}

function collectWarnings(
  registry: Registry,
  places: Places,
  nodes: readonly NodeRecord[],
  resources: readonly ResourceRecord[],
): string[] {
  const warnings: string[] = [];
  let count = 0;
  const warn = (table: Table, index: number, record: DocumentRecord, misfit: string): void => {
    if (++count > MOST_WARNINGS) return;
    warnings.push(
      places.describe(table, index, record, `${misfit}. The value is kept, and the default is used`),
    );
  };
  nodes.forEach((node, index) => {
    findComponentMisfits(registry, node, undefined, (misfit) => warn(nodeTable, index, node, misfit));
  });
  resources.forEach((resource, index) => {
    const schema = registry.find(resourceTypes, resource.type);
    if (schema)
      findMisfits(schema, resource, undefined, (misfit) => warn(resourceTable, index, resource, misfit));
  });
  if (count > MOST_WARNINGS)
    warnings.push(`${places.source.path}: ${count - MOST_WARNINGS} more values don't fit.`);
  return warnings;
}
