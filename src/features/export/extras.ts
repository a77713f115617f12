// What a game needs beyond glTF. It comes out the same whether or not the scene was just read from its file.
import {
  componentTypes,
  type JsonObject,
  type NodeRecord,
  type ResourceRecord,
  resourceTypes,
  type Schema,
  type Space,
  stableText,
  withDefaults,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";

type Extras = Record<string, unknown>;

function completed(schema: Schema | undefined, stored: JsonObject = {}): JsonObject {
  return withDefaults(schema, JSON.parse(stableText(stored)) as JsonObject);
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
