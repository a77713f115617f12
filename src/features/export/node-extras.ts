import {
  componentTypes,
  type JsonObject,
  type NodeRecord,
  stableText,
  withDefaults,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";

/** What a game needs of a node beyond glTF. It is the same whether or not the scene was just read from its file. */
export function extrasOf(
  registry: Registry,
  { id, groups, components = {} }: NodeRecord,
): Record<string, unknown> {
  const names = Object.keys(components).sort();
  const complete = (name: string): [string, JsonObject] => {
    const sorted = JSON.parse(stableText(components[name] ?? {})) as JsonObject;
    return [name, withDefaults(registry.find(componentTypes, name), sorted)];
  };
  return {
    id,
    ...(groups?.length ? { groups } : {}),
    ...(names.length > 0 && { components: Object.fromEntries(names.map(complete)) }),
  };
}
