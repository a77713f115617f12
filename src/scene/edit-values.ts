import {
  componentTypes,
  type Field,
  isComposite,
  isList,
  isObject,
  isReference,
  type Json,
  type JsonObject,
  jsonEqual,
  NODE_DEFAULTS,
  NODE_KEYS,
  type NodeRecord,
  nodeTable,
  nodeWithDefaults,
  outerId,
  own,
  partsOf,
  readField,
  type Transaction,
  valueAt,
  withPart,
  withValueAt,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Pose } from "./pose.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";

/** An instance's source decides these for its inner nodes. */
const STRUCTURE_KEYS = ["parent", "order", "instance", "overrides"];
const AXIS_NAMES = ["x", "y", "z"];

export function currentRecord(transaction: Transaction, id: string): NodeRecord {
  const record = transaction.get(nodeTable, id);
  if (!record) throw new UserError(`There is no node with the id "${id}".`);
  return record;
}

/** Writes at a path of a node's own record or, for an inner node, of its instance's overrides. */
function writeAt(
  transaction: Transaction,
  node: SceneNode,
  path: readonly string[],
  value: Json | undefined,
): void {
  const ownerId = outerId(node.id);
  const record = currentRecord(transaction, ownerId);
  if (ownerId === node.id) transaction.put(nodeTable, withValueAt(record, path, value));
  else {
    const overridePath = ["overrides", node.id.slice(ownerId.length + 1), ...path];
    transaction.put(nodeTable, withValueAt(record, overridePath, value ?? null));
  }
}

/** An override merges with its source, so to replace an object it has to remove the source's other keys. */
function replacing(source: Json | undefined, value: Json | undefined): Json | undefined {
  if (!isObject(source) || !isObject(value) || isReference(value)) return value;
  const keys = new Set([...Object.keys(source), ...Object.keys(value)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, replacing(own(source, key), own(value, key)) ?? null]),
  );
}

/** Gives a node a component with exactly these values, or removes it if they are undefined. */
export function setComponent(
  transaction: Transaction,
  scene: Scene,
  node: SceneNode,
  type: string,
  values: JsonObject | undefined,
): void {
  if (jsonEqual(own(node.record.components, type), values)) return;
  if (scene.setLiveValue && isOnlyLive(scene, node, ["components", type], values)) {
    scene.setLiveValue(node.id, ["components", type], values);
    return;
  }
  const source = own(scene.inheritedRecord(node)?.components, type);
  writeAt(transaction, node, ["components", type], replacing(source, values));
}

/** Turns a unique flag off wherever it is on, so that another node can take it. */
export function releaseUniqueFlag(transaction: Transaction, scene: Scene, type: string, name: string): void {
  transaction.flush();
  for (const node of [...scene.withComponent(type)]) {
    const path = ["components", type, name];
    if (valueAt(node.record, path) === true) writeAt(transaction, node, path, false);
  }
}

/** Sets the given parts of a node's local transform. */
export function setPose(transaction: Transaction, node: SceneNode, given: Partial<Pose>): void {
  const pose: Partial<Pose> = transaction.isDiverted
    ? Object.fromEntries(
        Object.entries(given).filter(([key, value]) => !transaction.divert(node.id, [key], value, true)),
      )
    : given;
  if (pose !== given && Object.keys(pose).length === 0) return;
  const record = transaction.get(nodeTable, node.id);
  if (!record) {
    for (const [key, value] of Object.entries(pose)) writeAt(transaction, node, [key], value);
    return;
  }
  // A drag does this for thousands of nodes a frame, and a plain clone is far faster than a merge of two objects.
  const posed = { ...record };
  if (pose.position) posed.position = pose.position;
  if (pose.rotation) posed.rotation = pose.rotation;
  if (pose.scale) posed.scale = pose.scale;
  transaction.put(nodeTable, posed);
}

/** What to store for a value, and where. A value of undefined is a removal. */
export interface ValuePlan {
  readonly path: readonly string[];
  readonly value: Json | undefined;
  /** Of the field, if it is a component's. */
  readonly spec: Field | undefined;
}

/** Works out what `setNodeValue` would store. Undefined if that changes nothing. */
export function planNodeValue(
  scene: Scene,
  node: SceneNode,
  where: string | readonly string[],
  newValue: Json,
): ValuePlan | undefined {
  const given = typeof where === "string" ? where.split(".") : where;
  const pathText = given.join(".");
  const filled = nodeWithDefaults(scene.registry, node.record);
  const [key, componentName = "", fieldName = ""] = given;
  const schema = key === "components" ? scene.registry.find(componentTypes, componentName) : undefined;
  const spec = own(schema?.fields, fieldName);
  const { path, value } =
    spec && isComposite(spec) && given.length > 3
      ? wholeField(spec, filled, given, newValue)
      : wholeValue(filled, given, newValue, pathText);
  checkPath(scene, node, filled, path, pathText);

  // A type that keeps every value records even a default, and a value in an unknown type may really be null.
  const keepsAll = key === "components" && path.length > 2 && !schema?.omitDefaults;
  const current = valueAt(keepsAll ? node.record : filled, path);
  if (jsonEqual(current, value)) return undefined;
  const removes = value === null && (schema !== undefined || !keepsAll);
  if (removes && valueAt(node.record, path) === undefined) return undefined;
  if (key === "parent" && typeof value === "string") scene.requireNode(value);
  if (node.isInner && spec && hasEmptyEntry(spec, value)) {
    throw new UserError(`Can't set "${pathText}": inside an instance, a map can't hold an empty reference.`);
  }
  return { path, value: removes ? undefined : value, spec };
}

/** True if the game has made the node or the component, or has changed a value that is now asked back. */
function isOnlyLive(
  scene: Scene,
  node: SceneNode,
  path: readonly string[],
  value: Json | undefined,
): boolean {
  const authored = scene.authoredRecord(node.id);
  if (!authored) return true;
  if (authored === node.record) return false;
  const isInMadeComponent = path.length > 2 && valueAt(authored, path.slice(0, 2)) === undefined;
  return isInMadeComponent || jsonEqual(valueAt(authored, path), value);
}

/**
 * Sets one value of a node, by a path such as "position", "position.y" or "components.PointLight.range".
 * Null removes a component, and returns a key or a field to its default.
 */
export function setNodeValue(
  transaction: Transaction,
  scene: Scene,
  node: SceneNode,
  where: string | readonly string[],
  newValue: Json,
): void {
  const plan = planNodeValue(scene, node, where, newValue);
  if (!plan) return;
  const { path, value, spec } = plan;
  const fallback = spec?.default ?? own(NODE_DEFAULTS, path[0] ?? "") ?? null;
  if (transaction.divert(node.id, path, value ?? fallback, false)) return;
  if (scene.setLiveValue && isOnlyLive(scene, node, path, value)) {
    scene.setLiveValue(node.id, path, value);
    return;
  }
  const [key, componentName = "", fieldName = ""] = path;
  if (spec?.unique && value === true) releaseUniqueFlag(transaction, scene, componentName, fieldName);
  const source = key === "components" && valueAt(scene.inheritedRecord(node) ?? {}, path);
  writeAt(transaction, node, path, replacing(source, value));
}

/** In an override null means removal, so such an entry would vanish. Lists are stored as they are. */
function hasEmptyEntry(spec: Field, value: Json | undefined): boolean {
  if (!isObject(value)) return false;
  return partsOf(spec, value).some(
    (part) => (spec.kind === "map" && part.value === null) || hasEmptyEntry(part.spec, part.value),
  );
}

/** A field with parts is stored whole, so that the parts that were defaults stay as they were. */
function wholeField(
  spec: Field,
  filled: JsonObject,
  path: readonly string[],
  value: Json,
): { path: readonly string[]; value: Json } {
  const fieldPath = path.slice(0, 3);
  const current = readField(spec, valueAt(filled, fieldPath));
  return { path: fieldPath, value: withPart(spec, current, path.slice(3), value, path.join(".")) };
}

/** Lists are stored and overridden whole, so setting one item becomes setting the list. */
function wholeValue(
  filled: JsonObject,
  path: readonly string[],
  value: Json,
  pathText: string,
): { path: readonly string[]; value: Json } {
  const listDepth = path.findIndex((_, depth) => isList(valueAt(filled, path.slice(0, depth))));
  if (listDepth < 0) return { path, value };
  const listPath = path.slice(0, listDepth);
  const list = valueAt(filled, listPath) as readonly Json[];
  const [item = "", ...rest] = path.slice(listDepth);
  const index = AXIS_NAMES.includes(item) ? AXIS_NAMES.indexOf(item) : /^\d+$/.test(item) ? Number(item) : -1;
  if (index < 0 || index >= list.length) {
    throw new UserError(`Can't set "${pathText}": ${listPath.join(".")} has no item "${item}".`);
  }
  return { path: listPath, value: withValueAt(list, [String(index), ...rest], value) };
}

/** A misspelt path would otherwise be stored as unknown data and silently do nothing. */
function checkPath(
  scene: Scene,
  node: SceneNode,
  filled: NodeRecord,
  path: readonly string[],
  text: string,
): void {
  const refuse = (reason: string): never => {
    throw new UserError(`Can't set "${text}" on "${node.label}": ${reason}.`);
  };
  const [key = "", componentName, fieldName] = path;
  if (path.includes("")) refuse("the path has an empty part");
  if (key === "id") refuse("a node's id never changes");
  if (!NODE_KEYS.includes(key) && own(filled as JsonObject, key) === undefined) {
    refuse(`a node has the keys ${Object.keys(NODE_DEFAULTS).join(", ")}, instance and overrides`);
  }
  if (node.isInner && STRUCTURE_KEYS.includes(key))
    refuse("it is inside an instance, whose source decides that");
  if (key !== "components" || componentName === undefined || fieldName === undefined) return;

  const component = own(filled.components, componentName);
  if (!component) refuse(`it has no ${componentName}. Set "components.${componentName}" to {} to add one`);
  const schema = scene.registry.find(componentTypes, componentName);
  if (schema && isObject(component) && own(component, fieldName) === undefined) {
    refuse(`${componentName} has the fields ${schema.fieldNames.join(", ")}`);
  }
}
