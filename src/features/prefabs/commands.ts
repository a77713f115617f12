import { z } from "zod";
import {
  type CommandContext,
  commands,
  defineCommand,
  type Editor,
  idsArgument,
  keyBindings,
  menuItems,
  needsSelection,
  type SceneTab,
  targetsOf,
  whileEditing,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { mayBeScene, refuseToPlace, SCENE_SUFFIX } from "../../project/index.ts";
import { describeNodes, refuseInner, type Scene, type SceneNode, type Template } from "../../scene/index.ts";
import { problemWithPath, scenePath } from "../scene-files/commands.ts";
import { addedChildren, applyToPrefab, movableChildren } from "./apply.ts";
import { enterInPlace, leaveInPlace } from "./in-place.ts";
import { makePrefab } from "./make-prefab.ts";
import { followOpenScenes } from "./open-prefabs.ts";
import { isOrphan, overridesOf, refersOutside, removeOverrides } from "./overrides.ts";
import { loadResources } from "./relinking.ts";
import { unpack } from "./unpack.ts";

/** What an instance places, if that is a scene and has loaded. */
export function prefabOf(scene: Scene, node: SceneNode): Required<Template> | undefined {
  const state = scene.instanceState(node);
  return state?.status === "ready" && state.content.scene ? (state.content as Required<Template>) : undefined;
}

/** The node itself if it is a prefab's instance, or else the nearest one that places it. */
function nearestInstance(scene: Scene, node: SceneNode | undefined): SceneNode | undefined {
  if (!node || prefabOf(scene, node)) return node;
  return node.isInner
    ? nearestInstance(scene, scene.node(node.id.slice(0, node.id.lastIndexOf("/"))))
    : undefined;
}

const NO_INSTANCE = "No instance of a prefab is selected";

function needsInstance({ tab }: Editor): string | undefined {
  return nearestInstance(tab.scene, tab.selection.active) ? undefined : NO_INSTANCE;
}

function requireInstance(tab: SceneTab, id: string | undefined): { node: SceneNode; path: string } {
  const node = nearestInstance(
    tab.scene,
    id === undefined ? tab.selection.active : tab.scene.requireNode(id),
  );
  const path = node && prefabOf(tab.scene, node)?.scene.path;
  if (node && path !== undefined) return { node, path };
  throw new UserError(id === undefined ? `${NO_INSTANCE}.` : `"${id}" is not an instance of a prefab.`);
}

function askForPath({ dialogs }: CommandContext, nodes: readonly SceneNode[]): Promise<string | undefined> {
  if (!dialogs) throw new UserError('prefab.create needs a "path".');
  const name =
    nodes.length === 1 ? nodes[0]?.label.toLowerCase().replaceAll(/[^\p{L}\d]+/gu, "-") : undefined;
  const initial = `prefabs/${name || "prefab"}${SCENE_SUFFIX}`;
  return dialogs.askText({
    title: "Make Prefab",
    label: "Path in the project",
    initial,
    confirm: "Make",
    check: problemWithPath,
  });
}

const create = defineCommand({
  id: "prefab.create",
  needsRest: true,
  title: "Make Prefab…",
  args: z.strictObject({ ids: idsArgument, path: z.string().optional() }),
  disabled: needsSelection,
  async run(context, args) {
    const nodes = targetsOf(context.tab, args.ids);
    if (nodes.length === 0) throw new UserError("A prefab needs at least one node.");
    const path = args.path ?? (await askForPath(context, nodes));
    return path === undefined ? undefined : makePrefab(context.editor, context.tab, nodes, scenePath(path));
  },
});

const oneNode = z.strictObject({ id: z.string().optional() });

const open = defineCommand({
  id: "prefab.open",
  title: "Open Prefab",
  args: oneNode,
  disabled: needsInstance,
  async run({ editor, tab }, { id }) {
    await editor.run("scene.open", { path: requireInstance(tab, id).path });
    editor.tab.setting.set(undefined);
    editor.viewport.requestFrame();
  },
});

const editInPlace = defineCommand({
  id: "prefab.editInPlace",
  title: "Edit Prefab in Place",
  args: oneNode,
  disabled: needsInstance,
  async run({ editor, tab }, { id }) {
    const { node, path } = requireInstance(tab, id);
    enterInPlace(editor, tab, node.id, await editor.tabs.openBehind(path));
    await editor.project.work.settled();
  },
});

const leave = defineCommand({
  id: "prefab.leave",
  title: "Leave Prefab",
  disabled: ({ tab }) => (tab.setting.value ? undefined : "No prefab is being edited in place"),
  run: ({ editor, tab }) => leaveInPlace(editor, tab),
});

const overrideArgs = z.strictObject({
  ids: idsArgument,
  path: z.union([z.string(), z.array(z.string())]).optional(),
});

function partsOfPath(path: z.infer<typeof overrideArgs>["path"]): string[] {
  return (typeof path === "string" ? path.split(".") : (path ?? [])).slice(0, 3);
}

/** A large selection is not searched: the command then says what it found. */
function hasNone({ tab }: Editor, count: (node: SceneNode) => number): boolean {
  return tab.selection.nodes.length <= 100 && tab.selection.nodes.every((node) => count(node) === 0);
}

const revert = defineCommand({
  id: "prefab.revert",
  title: "Revert Overrides",
  args: overrideArgs,
  disabled: (editor) =>
    hasNone(editor, (node) => overridesOf(editor.tab.scene, node).length)
      ? "The selection has no overrides"
      : undefined,
  run({ editor, tab }, { ids, path }) {
    const nodes = targetsOf(tab, ids);
    const within = partsOfPath(path);
    const found = nodes.flatMap((node) => overridesOf(tab.scene, node, within));
    // The source could never give back a link to the rest of the scene, so one goes only when it is named.
    const going = found.filter((one) => within.length > 0 || !refersOutside(one));
    tab.document.transact(`Revert ${describeNodes(nodes)}`, (transaction) =>
      removeOverrides(transaction, tab.scene, going, within.length < 3),
    );
    if (going.length < found.length)
      editor.remarked.emit("References to nodes outside the instance were kept");
  },
});

export function whyNotApply(editor: Editor): string | undefined {
  const { scene, selection } = editor.tab;
  const owners = new Set(selection.nodes.slice(0, 100).map((node) => scene.ownerOf(node)));
  const [owner] = owners;
  if (!owner?.record.instance) return NO_INSTANCE;
  if (owners.size > 1) return "Overrides are applied from one instance at a time";
  if (!prefabOf(scene, owner)) return "Its source is not a prefab that can be changed here";
  const count = (node: SceneNode): number =>
    overridesOf(scene, node).length + (node === owner ? addedChildren(node).length : 0);
  return hasNone(editor, count) ? "The selection has no overrides" : undefined;
}

const apply = defineCommand({
  id: "prefab.apply",
  needsRest: true,
  title: "Apply Overrides to Prefab",
  args: overrideArgs,
  disabled: whyNotApply,
  async run({ editor, tab }, { ids, path }) {
    const { scene } = tab;
    const nodes = targetsOf(tab, ids);
    const [instance, another] = new Set(nodes.map((node) => scene.ownerOf(node)));
    if (another) throw new UserError("Overrides are applied from one instance at a time.");
    const source = instance && prefabOf(scene, instance)?.scene;
    if (!instance || !source)
      throw new UserError("Overrides can be applied only from an instance of a prefab.");
    const prefab = await editor.tabs.openBehind(source.path);
    const takesChildren = path === undefined && nodes.includes(instance);
    const placed = takesChildren ? addedChildren(instance).map((child) => child.instance) : [];
    await refuseToPlace(editor.project, source, placed.filter(mayBeScene));
    await loadResources(editor.project, scene, [instance.record, ...addedChildren(instance)]);

    const children = takesChildren ? movableChildren(instance) : [];
    const joining = new Set(children.map(({ id }) => id));
    const found = nodes.flatMap((node) => overridesOf(scene, node, partsOfPath(path)));
    const overrides = found.filter((one) => !isOrphan(scene, one) && !refersOutside(one, joining));
    const stayed =
      found.length -
      overrides.length +
      (takesChildren ? addedChildren(instance).length - children.length : 0);
    const why = "What refers to a node outside the instance, or overrides one that is gone, stays here";
    if (overrides.length + children.length === 0)
      throw new UserError(`There is nothing to apply.${stayed > 0 ? ` ${why}.` : ""}`);
    applyToPrefab(editor, tab, prefab, { instance, overrides, children });
    editor.remarked.emit(stayed > 0 ? why : `Applied. Saving this scene saves ${prefab.title} too`);
  },
});

const unpackInstances = defineCommand({
  id: "prefab.unpack",
  needsRest: true,
  title: "Unpack Prefab",
  args: z.strictObject({ ids: idsArgument }),
  disabled: ({ tab: { scene, selection } }) =>
    selection.active && !selection.active.isInner && prefabOf(scene, selection.active)
      ? undefined
      : NO_INSTANCE,
  async run({ editor, tab }, { ids }) {
    const { scene } = tab;
    const nodes = targetsOf(tab, ids);
    refuseInner(scene, nodes, "unpack");
    const templates = (): [SceneNode, Template][] =>
      nodes.map((node) => {
        const template = prefabOf(scene, node);
        if (!template)
          throw new UserError(
            `Can't unpack "${node.label}": it is not an instance of a prefab that has loaded.`,
          );
        return [node, template];
      });
    const records = [...new Set(templates().map(([, template]) => template))].flatMap(({ nodes: inner }) => [
      ...inner.values(),
    ]);
    await loadResources(editor.project, scene, [
      ...records.map(({ record }) => record),
      ...nodes.map(({ record }) => record),
    ]);
    const lost = nodes
      .flatMap((node) => overridesOf(scene, node))
      .filter(({ ownerId, key }) => !scene.node(`${ownerId}/${key.split("/")[0]}`));
    tab.document.transact(`Unpack ${describeNodes(nodes)}`, (transaction) =>
      unpack(transaction, scene, new Map(templates())),
    );
    if (lost.length > 0)
      editor.log.warn(
        `Overrides of nodes that the prefab no longer has were dropped: ${[...new Set(lost.map(({ key }) => key))].join(", ")}. Undo brings them back.`,
      );
  },
});

export const prefabCommands = definePlugin({
  id: "prefabs/commands",
  requires: ["scene-files/commands", "resources/commands"],
  activate(context) {
    context.add(commands, create, open, editInPlace, leave, revert, apply, unpackInstances);
    context.add(
      keyBindings,
      { chord: "P", command: editInPlace.id },
      { chord: "Shift+P", command: leave.id },
    );
    whileEditing(context, followOpenScenes);
    for (const menu of ["edit", "node", "viewport"]) {
      context.add(menuItems, { menu, group: "3 prefab", submenu: "prefab", label: "Prefab", icon: "model" });
    }
    const groups = [[create], [open, editInPlace, leave], [apply, revert, unpackInstances]];
    groups.forEach((group, index) => {
      for (const { id } of group)
        context.add(menuItems, { menu: "prefab", group: String(index), command: id });
    });
  },
});
