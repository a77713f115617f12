import type { Registry } from "../plugin/index.ts";
import { defineTable } from "./changes.ts";
import { field } from "./field.ts";
import { describeMisfit, fitsField } from "./field-checks.ts";
import { isId } from "./ids.ts";
import { describeValue, isList, isObject, type JsonObject, mergeJson, own, type Vec3 } from "./json.ts";
import { type AssetReference, isAssetReference, isReference } from "./references.ts";
import { componentTypes, defineComponent, findMisfits, withDefaults } from "./schema.ts";

export type Components = { readonly [type: string]: JsonObject };

/** A node in the file's form. Keys that this version does not know are kept in it. */
export type NodeRecord = {
  readonly id: string;
  readonly name?: string;
  readonly parent?: string | null;
  readonly order?: string;
  readonly position?: Vec3;
  readonly rotation?: Vec3;
  readonly scale?: Vec3;
  readonly hidden?: boolean;
  readonly locked?: boolean;
  readonly groups?: readonly string[];
  readonly instance?: AssetReference | null;
  readonly overrides?: { readonly [innerId: string]: JsonObject | null };
  readonly components?: Components;
};

/** A resource stored in a scene: its fields stand beside `id` and `type`. */
export type ResourceRecord = JsonObject & { readonly id: string; readonly type: string };

/** The one record that holds the file's other top-level keys. */
export type SettingsRecord = { readonly id: "scene"; readonly values: JsonObject };

export const nodeTable = defineTable<NodeRecord>("nodes");
export const resourceTable = defineTable<ResourceRecord>("resources");
export const settingsTable = defineTable<SettingsRecord>("settings");

/** Beyond this, products of transforms overflow a 32-bit float on their way to the screen or an export. */
const LARGEST = 1e12;

/** The keys that place a node, declared like a component so that the Inspector and handles treat them alike. */
export const Transform = defineComponent({
  name: "Transform",
  icon: "transform",
  omitDefaults: true,
  fields: {
    position: field.vec3({ step: 0.01, min: -LARGEST, max: LARGEST, tooltip: "Metres from the parent" }),
    rotation: field.vec3({
      step: 0.5,
      unit: "°",
      min: -LARGEST,
      max: LARGEST,
      tooltip: "Pitch, heading and roll in degrees",
    }),
    scale: field.vec3({ default: [1, 1, 1], step: 0.01, min: -LARGEST, max: LARGEST }),
  },
});

/** The keys of a node, in the order in which they are written. */
export const NODE_KEYS: readonly string[] = [
  "id",
  "name",
  "parent",
  "order",
  "position",
  "rotation",
  "scale",
  "hidden",
  "locked",
  "groups",
  "instance",
  "overrides",
  "components",
];

export const NODE_DEFAULTS: JsonObject = {
  name: "",
  parent: null,
  position: Transform.fields.position.default,
  rotation: Transform.fields.rotation.default,
  scale: Transform.fields.scale.default,
  hidden: false,
  locked: false,
  groups: [],
  components: {},
};

/** A node with the defaults of its keys and of its known components filled in. */
export function nodeWithDefaults(registry: Registry, record: NodeRecord): NodeRecord {
  const components = Object.entries(record.components ?? {}).map(([name, stored]) => [
    name,
    withDefaults(registry.find(componentTypes, name), stored),
  ]);
  return {
    id: record.id,
    ...NODE_DEFAULTS,
    ...(record as JsonObject),
    parent: record.parent ?? null,
    components: Object.fromEntries(components),
  };
}

function wrong(key: string, expected: string, value: unknown): string {
  return `${key} must be ${expected}, not ${describeValue(value)}`;
}

function isCoordinate(value: unknown): boolean {
  return typeof value === "number" && value >= -LARGEST && value <= LARGEST;
}

function transformProblem(key: keyof typeof Transform.fields, value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (
    isList(value) &&
    value.length === 3 &&
    isCoordinate(value[0]) &&
    isCoordinate(value[1]) &&
    isCoordinate(value[2])
  ) {
    return undefined;
  }
  const unbounded = field.vec3();
  return describeMisfit(key, fitsField(unbounded, value) ? Transform.fields[key] : unbounded, value);
}

function componentsProblem(components: unknown): string | undefined {
  if (components === undefined) return undefined;
  if (!isObject(components)) return wrong("components", "an object", components);
  for (const name in components) {
    if (!isObject(components[name])) return wrong(`components.${name}`, "an object", components[name]);
  }
  return undefined;
}

function overridesProblem(overrides: unknown): string | undefined {
  if (overrides === undefined) return undefined;
  if (!isObject(overrides)) return wrong("overrides", "an object", overrides);
  for (const [innerId, partial] of Object.entries(overrides)) {
    if (partial === null) continue;
    if (!isObject(partial)) return wrong(`overrides.${innerId}`, "an object", partial);
    const problem = keysProblem(withoutRemovals(partial));
    if (problem) return `overrides.${innerId}.${problem}`;
  }
  return undefined;
}

/** In an override, null removes a key or a component. */
function withoutRemovals(partial: JsonObject): JsonObject {
  const kept = (object: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
  return isObject(partial.components)
    ? { ...kept(partial), components: kept(partial.components) }
    : kept(partial);
}

const NO_KEYS: JsonObject = {};

// Written out key by key, with no allocation, because it runs for every node of a scene that is opening.
function keysProblem(node: JsonObject, earlier: JsonObject = NO_KEYS): string | undefined {
  const { name, parent, order, hidden, locked, groups, instance } = node;
  if (name !== undefined && typeof name !== "string") return wrong("name", "text", name);
  if (parent != null && typeof parent !== "string") return wrong("parent", "a node's id", parent);
  if (order !== undefined && typeof order !== "string") return wrong("order", "text", order);
  if (hidden !== undefined && typeof hidden !== "boolean") return wrong("hidden", "true or false", hidden);
  if (locked !== undefined && typeof locked !== "boolean") return wrong("locked", "true or false", locked);
  if (groups !== undefined && !(isList(groups) && groups.every((group) => typeof group === "string"))) {
    return wrong("groups", "a list of names", groups);
  }
  if (instance != null && !isAssetReference(instance)) {
    return wrong("instance", 'a reference such as {"path": "assets/wall.glb"}', instance);
  }
  return (
    (node.position === earlier.position ? undefined : transformProblem("position", node.position)) ??
    (node.rotation === earlier.rotation ? undefined : transformProblem("rotation", node.rotation)) ??
    (node.scale === earlier.scale ? undefined : transformProblem("scale", node.scale)) ??
    (node.components === earlier.components ? undefined : componentsProblem(node.components)) ??
    (node.overrides === earlier.overrides ? undefined : overridesProblem(node.overrides))
  );
}

function identityProblem(record: unknown): string | undefined {
  if (!isObject(record)) return wrong("it", "an object", record);
  if (record.id === undefined) return "it has no id";
  return isId(record.id) ? undefined : wrong("id", 'text made of letters, digits, "_" and "-"', record.id);
}

/** Says why a value can't be a node, or gives undefined if it can. What it shares with `earlier` is trusted. */
export function nodeProblem(node: unknown, earlier?: NodeRecord): string | undefined {
  return (earlier ? undefined : identityProblem(node)) ?? keysProblem(node as JsonObject, earlier);
}

export function resourceProblem(resource: unknown): string | undefined {
  const problem = identityProblem(resource);
  if (problem) return problem;
  const { type } = resource as JsonObject;
  if (type === undefined) return 'it has no type, such as "Material"';
  return typeof type === "string" ? undefined : wrong("type", 'a name such as "Material"', type);
}

/** Reports the component values of a node or an override that don't fit, except those that `earlier` held. */
export function findComponentMisfits(
  registry: Registry,
  node: Pick<NodeRecord, "components" | "overrides">,
  earlier: Pick<NodeRecord, "components" | "overrides"> | undefined,
  report: (problem: string) => void,
): void {
  const { components, overrides } = node;
  if (components !== earlier?.components) {
    for (const name in components) {
      const schema = registry.find(componentTypes, name);
      const stored = components[name];
      if (schema && stored) findMisfits(schema, stored, own(earlier?.components, name), report);
    }
  }
  if (overrides === earlier?.overrides) return;
  for (const [innerId, partial] of Object.entries(overrides ?? {})) {
    const before = own(earlier?.overrides, innerId) ?? undefined;
    if (!partial || partial === before) continue;
    // Laid over nothing, an override is left with the values that it sets and none of its removals.
    const [now, then] = [partial, before ?? {}].map((patch) => mergeJson({}, patch, isReference));
    findComponentMisfits(registry, now as JsonObject, then, report);
  }
}
