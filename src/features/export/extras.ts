// What a game needs beyond glTF. It comes out the same whether or not the scene was just read from its file.
import {
  componentTypes,
  type JsonObject,
  type NodeRecord,
  own,
  type ResourceRecord,
  resourceTypes,
  type Schema,
  type Space,
  stableText,
  withDefaults,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";

type Extras = Record<string, unknown>;

const BULK_KINDS = ["data", "blocks"];

function completed(schema: Schema | undefined, stored: JsonObject = {}): JsonObject {
  const values = Object.entries(withDefaults(schema, JSON.parse(stableText(stored)) as JsonObject));
  // Bulk data, such as a mesh's vertices, is in the file as geometry.
  return Object.fromEntries(
    values.filter(([name]) => !BULK_KINDS.includes(own(schema?.fields, name)?.kind ?? "")),
  );
}

export function nodeExtras(registry: Registry, { id, groups, components = {} }: NodeRecord): Extras {
  const entries = Object.keys(components)
    .sort()
    .map((name) => [name, completed(registry.find(componentTypes, name), components[name])]);
  return {
    id,
    ...(groups?.length ? { groups } : {}),
    ...(entries.length > 0 && { components: Object.fromEntries(entries) }),
  };
}

/** The resources, so that a reference in a node's components still leads somewhere. */
export function sceneExtras(
  registry: Registry,
  resources: ReadonlyMap<string, ResourceRecord>,
  space: Space,
): Extras {
  const sorted = Array.from(resources, ([key, record]) =>
    key.includes("#") ? { ...record, id: key } : record,
  ).sort((a, b) => (a.id < b.id ? -1 : 1));
  const listed = sorted.map((resource) => completed(registry.find(resourceTypes, resource.type), resource));
  return { ...(space === "2d" && { space }), ...(listed.length > 0 && { resources: listed }) };
}
