import {
  componentTypes,
  copyAsJson,
  findComponentMisfits,
  type Json,
  type NodeRecord,
  nodeProblem,
  orderKeysAfter,
  valueAt,
  withValueAt,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { planNodeValue, type Scene, type SceneNode } from "../scene/index.ts";
import type { LiveChange } from "./frames.ts";
import type { NewNode } from "./systems.ts";

const FIXED_KEYS = ["parent", "order", "instance", "overrides"];

function refuseMisfits({ registry }: Scene, record: NodeRecord, earlier?: NodeRecord): void {
  const refuse = (problem: string): never => {
    throw new UserError(`${problem}.`);
  };
  const problem = nodeProblem(record, earlier);
  if (problem) refuse(problem);
  findComponentMisfits(registry, record, earlier, refuse);
}

/** Turns off elsewhere each unique flag that a record has on, so that a camera that is made active takes over. */
function releasedFlags(scene: Scene, record: NodeRecord): LiveChange[] {
  return Object.entries(record.components ?? {}).flatMap(([type, stored]) => {
    const fields = scene.registry.find(componentTypes, type)?.fields ?? {};
    const paths = Object.keys(stored)
      .filter((name) => fields[name]?.unique && stored[name] === true)
      .map((name) => ["components", type, name]);
    const holders = (path: string[]): SceneNode[] =>
      [...scene.withComponent(type)].filter(
        (node) => node.id !== record.id && valueAt(node.record, path) === true,
      );
    return paths.flatMap((path) => holders(path).map(({ id }) => ({ set: id, path, value: false })));
  });
}

/** What setting a value comes to. It is checked as a person's edit is. */
export function changesToSet(
  scene: Scene,
  node: SceneNode,
  where: string | readonly string[],
  given: Json,
): LiveChange[] {
  const [key = ""] = typeof where === "string" ? where.split(".") : where;
  if (FIXED_KEYS.includes(key))
    throw new UserError(`A script can't set "${key}". Free the node and spawn another.`);
  const plan = planNodeValue(scene, node, where, given);
  if (!plan) return [];
  const record = withValueAt(node.record, plan.path, plan.value);
  refuseMisfits(scene, record, node.record);
  return [
    ...(key === "components" ? releasedFlags(scene, record) : []),
    { set: node.id, path: plan.path, value: plan.value },
  ];
}

export function changesToAdd(scene: Scene, given: NewNode, id: string): LiveChange[] {
  const node = copyAsJson(given, "The node") as NewNode;
  const parent = typeof node.parent === "string" ? scene.requireNode(node.parent) : scene.root;
  const record = { id, ...node, order: orderKeysAfter(parent.children.at(-1)?.record.order, 1)[0] };
  refuseMisfits(scene, record);
  if (scene.node(record.id) ?? scene.authoredRecord(record.id))
    throw new UserError(`The id "${record.id}" is already taken.`);
  return [...releasedFlags(scene, record), { add: record }];
}
