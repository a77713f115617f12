import {
  componentTypes,
  type JsonObject,
  keepingIdentities,
  own,
  type Schema,
  suitsSpace,
  type Transaction,
  Transform,
  titleCase,
} from "../../document/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import {
  poseOf,
  releaseUniqueFlag,
  type Scene,
  type SceneNode,
  setComponent,
  setNodeValue,
} from "../../scene/index.ts";

export function hasComponent(node: SceneNode, type: string): boolean {
  return own(node.record.components, type) !== undefined;
}

/** The commands take "Transform" for a node's position, rotation and scale. */
function meansTransform(node: SceneNode, type: string): boolean {
  return type === Transform.name && !hasComponent(node, type);
}

export function titleOf(registry: Registry, type: string): string {
  return registry.find(componentTypes, type)?.title ?? titleCase(type);
}

/** What a node stores for a component, or undefined if it has none. */
export function valuesOf(node: SceneNode, type: string): JsonObject | undefined {
  return meansTransform(node, type) ? { ...poseOf(node.record) } : own(node.record.components, type);
}

/** The components of a node that adding one of this type would remove. */
export function rivalsOf(registry: Registry, node: SceneNode, { name, exclusive }: Schema): string[] {
  if (exclusive === undefined) return [];
  return Object.keys(node.record.components ?? {}).filter(
    (type) => type !== name && registry.find(componentTypes, type)?.exclusive === exclusive,
  );
}

/** Why none of these nodes may gain a component of this type. */
export function whyNotAdd(scene: Scene, nodes: readonly SceneNode[], schema: Schema): string | undefined {
  if (!suitsSpace(schema, scene.space)) return `It is for ${schema.space?.toUpperCase()} scenes`;
  const [holder] = schema.singleton ? scene.withComponent(schema.name) : [];
  if (holder) return `A scene has only one, and "${holder.label}" has it`;
  return nodes.every((node) => hasComponent(node, schema.name)) ? "Already added" : undefined;
}

/** Those of the nodes that lack a component and are to gain it. A singleton goes only to the one chosen last. */
export function receivers(scene: Scene, nodes: readonly SceneNode[], schema: Schema): readonly SceneNode[] {
  const lacking = nodes.filter((node) => !hasComponent(node, schema.name));
  const refusal = lacking.length > 0 ? whyNotAdd(scene, lacking, schema) : undefined;
  if (refusal) throw new UserError(`Can't add ${schema.title}. ${refusal}.`);
  return schema.singleton ? lacking.slice(-1) : lacking;
}

function addTo(
  transaction: Transaction,
  scene: Scene,
  node: SceneNode,
  schema: Schema,
  values: JsonObject,
): void {
  for (const rival of rivalsOf(scene.registry, node, schema))
    setComponent(transaction, scene, node, rival, undefined);
  setComponent(transaction, scene, node, schema.name, values);
}

/** Adds a component to each node. Only the last one gets the identities among `values`. */
export function addComponent(
  transaction: Transaction,
  scene: Scene,
  nodes: readonly SceneNode[],
  schema: Schema,
  values: JsonObject,
): void {
  const last = nodes.at(-1);
  if (!last) return;
  for (const name of schema.fieldNames) {
    if (schema.fields[name]?.unique && values[name] === true)
      releaseUniqueFlag(transaction, scene, schema.name, name);
  }
  const shared = keepingIdentities(schema.fields, values, undefined);
  for (const node of nodes) addTo(transaction, scene, node, schema, node === last ? values : shared);
}

/** Gives a node these values for a component, adding it if need be. The node keeps its own identities. */
export function replaceValues(
  transaction: Transaction,
  scene: Scene,
  node: SceneNode,
  type: string,
  values: JsonObject,
): void {
  const schema = scene.registry.find(componentTypes, type);
  const current = own(node.record.components, type);
  if (meansTransform(node, type)) {
    for (const [name, spec] of Object.entries(Transform.fields)) {
      setNodeValue(transaction, scene, node, name, values[name] ?? spec.default);
    }
  } else if (!schema) setComponent(transaction, scene, node, type, values);
  else if (!current && schema.unlisted)
    throw new UserError(
      `"${node.label}" has no ${schema.title} to paste into. Duplicate the other node to get a copy of that.`,
    );
  else if (!current)
    addTo(transaction, scene, node, schema, keepingIdentities(schema.fields, values, undefined));
  else setComponent(transaction, scene, node, type, keepingIdentities(schema.fields, values, current));
}
