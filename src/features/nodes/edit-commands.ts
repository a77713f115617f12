import { Vector3 } from "three";
import { z } from "zod";
import {
  copyAsJson,
  isAssetReference,
  type NodeRecord,
  nodeProblem,
  randomId,
  type Transaction,
  titleCase,
  type Vec3,
} from "../../document/index.ts";
import {
  type CommandContext,
  defineCommand,
  type Editor,
  idsArgument,
  needsSelection,
  type SceneTab,
  targetsOf,
  vec3Argument,
} from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  addNode,
  deleteNodes,
  describeNodes,
  reparentNodes,
  type SceneNode,
  SiblingNames,
  setNodeValue,
  tidyVector,
  topmost,
} from "../../scene/index.ts";
import { afterPlacingCheck } from "./placing-check.ts";

function toRecord(given: unknown): NodeRecord {
  const record = { id: randomId(), ...(copyAsJson(given, "node") as object) };
  const problem = nodeProblem(record);
  if (problem) throw new UserError(`Can't add the node: ${problem}.`);
  return record;
}

const anyNode = z.custom<object>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "Expected a node, as an object",
);

export const add = defineCommand({
  id: "node.add",
  title: "Add Node",
  unlisted: true,
  args: anyNode,
  run(context, given) {
    const { editor, tab } = context;
    const record = toRecord(given);
    return afterPlacingCheck(context, [record.instance], () => {
      tab.document.transact(`Add ${record.name || "node"}`, (transaction) =>
        addNode(transaction, tab.scene, record),
      );
      // A script's next line may well name a node inside the model.
      return record.instance ? editor.project.work.settled().then(() => record.id) : record.id;
    });
  },
});

function middleOfView(editor: Editor): Vector3 {
  const { width, height } = editor.viewport.size;
  const { point } = editor.picker.surface("drop", { x: width / 2, y: height / 2 });
  // Nobody aimed at this exact spot, so it may as well be a round one.
  if (editor.tab.scene.is2d) return point.round();
  return point.setX(Math.round(point.x * 2) / 2).setZ(Math.round(point.z * 2) / 2);
}

const createArguments = z.strictObject({
  node: anyNode,
  at: vec3Argument.optional(),
  parent: z.string().optional(),
});

/** Adds a node as a person would: under a name of its own, in view, and selected. */
export const create = defineCommand({
  id: "node.create",
  title: "Create Node",
  args: createArguments,
  run: (context, args) => createNode(context, args),
});

/** What `node.create` does. `before` adds to the same step, as a resource that the node refers to. */
export function createNode(
  context: CommandContext,
  { node, at, parent: parentId }: z.infer<typeof createArguments>,
  before?: (transaction: Transaction) => void,
): string | Promise<string> {
  const { editor, tab } = context;
  // Made anywhere else while a scope is open, it would be dimmed and out of reach at once.
  const [parent = tab.scopes.roots.value.at(-1) ?? tab.scene.root] = targetsOf(
    tab,
    parentId === undefined ? [] : [parentId],
  );
  const record = toRecord(node);
  const name = new SiblingNames(parent).claim(record.name || "Node");
  // A child starts at its parent. The node's own position is an offset, as a lamp hangs above the floor.
  const base = at
    ? new Vector3(...at)
    : parentId === undefined
      ? middleOfView(editor)
      : parent.worldPosition();
  const parentWorld = parent.worldMatrix();
  const local = parentWorld.determinant() === 0 ? new Vector3() : base.applyMatrix4(parentWorld.invert());
  const offset: Vec3 = record.position ?? [0, 0, 0];
  const { x, y, z } = local.add(new Vector3(...offset));
  return afterPlacingCheck(context, [record.instance], () => {
    tab.document.transact(`Add ${name}`, (transaction) => {
      before?.(transaction);
      const placed = {
        ...record,
        name,
        parent: parent.parent && parent.id,
        position: tidyVector(x, y, z, offset),
      };
      tab.selection.setWithin(transaction, [addNode(transaction, tab.scene, placed)]);
    });
    return record.id;
  });
}

function labelForSet(path: string, value: unknown, nodes: readonly SceneNode[]): string {
  const what = describeNodes(nodes);
  if (path === "name") return `Rename ${what}`;
  if (path === "hidden") return `${value ? "Hide" : "Show"} ${what}`;
  if (path === "locked") return `${value ? "Lock" : "Unlock"} ${what}`;
  const parts = path.split(".").filter((part) => !/^(\d+|[xyz])$/.test(part));
  const name = titleCase(parts.at(-1) ?? path);
  if (parts[0] !== "components" || parts.length !== 2) return `Set ${name} on ${what}`;
  return value === null ? `Remove ${name} from ${what}` : `Add ${name} to ${what}`;
}

export const set = defineCommand({
  id: "node.set",
  title: "Set Value",
  args: z.strictObject({ ids: idsArgument, path: z.string(), value: z.unknown() }),
  run(context, { ids, path, value }) {
    const { tab } = context;
    const nodes = targetsOf(tab, ids);
    const json = copyAsJson(value, "value");
    const placed = { instance: json, "instance.path": { path: json }, "instance.asset": { asset: json } }[
      path
    ];
    return afterPlacingCheck(context, [isAssetReference(placed) ? placed : undefined], () =>
      tab.document.transact(labelForSet(path, value, nodes), (transaction) => {
        for (const node of nodes) setNodeValue(transaction, tab.scene, node, path, json);
      }),
    );
  },
});

function allLocked(nodes: readonly SceneNode[]): boolean {
  return nodes.length > 0 && nodes.every((node) => node.record.locked);
}

export const toggleLock = defineCommand({
  id: "node.lock",
  title: "Lock",
  args: z.strictObject({ ids: idsArgument }),
  disabled: needsSelection,
  checked: ({ tab }) => allLocked(tab.selection.nodes),
  run: ({ editor, tab }, { ids }) =>
    editor.run(set.id, { ids, path: "locked", value: !allLocked(targetsOf(tab, ids)) }),
});

export function deleteAndDeselect(
  transaction: Transaction,
  tab: SceneTab,
  nodes: readonly SceneNode[],
): void {
  const selected = tab.selection.nodes;
  deleteNodes(transaction, tab.scene, nodes);
  const left = selected.filter((node) => tab.scene.node(node.id));
  if (left.length < selected.length) tab.selection.setWithin(transaction, left);
}

export const remove = defineCommand({
  id: "node.delete",
  title: "Delete",
  args: z.strictObject({ ids: idsArgument }),
  disabled: needsSelection,
  run({ tab }, { ids }) {
    const nodes = topmost(targetsOf(tab, ids));
    tab.document.transact(`Delete ${describeNodes(nodes)}`, (transaction) =>
      deleteAndDeselect(transaction, tab, nodes),
    );
  },
});

export function warnOfShear(editor: Editor, sheared: readonly SceneNode[]): void {
  if (sheared.length === 0) return;
  editor.log.warn(
    `${describeNodes(sheared)} changed shape: an unevenly scaled parent causes a shear that no transform can keep or undo.`,
  );
}

export const reparent = defineCommand({
  id: "node.reparent",
  title: "Reparent",
  args: z.strictObject({ ids: idsArgument, parent: z.string().nullable(), before: z.string().optional() }),
  run({ editor, tab }, args) {
    const nodes = topmost(targetsOf(tab, args.ids));
    const parent = args.parent === null ? tab.scene.root : tab.scene.requireNode(args.parent);
    const before = args.before === undefined ? undefined : tab.scene.requireNode(args.before);
    if (before && before.parent !== parent)
      throw new UserError(`"${before.label}" is not a child of the new parent.`);
    const verb = nodes.every((node) => node.parent === parent) ? "Reorder" : "Reparent";
    const sheared = tab.document.transact(`${verb} ${describeNodes(nodes)}`, (transaction) =>
      reparentNodes(transaction, tab.scene, nodes, { parent, before }),
    );
    warnOfShear(editor, sheared);
  },
});
