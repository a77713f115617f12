import { z } from "zod";
import {
  componentTypes,
  copyAsJson,
  type JsonObject,
  own,
  type Schema,
  Transform,
} from "../../document/index.ts";
import {
  checks,
  commands,
  defineCommand,
  idsArgument,
  needsSelection,
  type SceneTab,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin, type Registry, UserError } from "../../plugin/index.ts";
import { describeNodes, type SceneNode, setComponent } from "../../scene/index.ts";
import { componentChecks } from "./checks.ts";
import { componentText, pasteComponent, pasteTargets, readClipping } from "./component-clipboard.ts";
import {
  addComponent,
  hasComponent,
  receivers,
  replaceValues,
  rivalsOf,
  titleOf,
  valuesOf,
} from "./component-edits.ts";

export { hasComponent, rivalsOf, titleOf, whyNotAdd } from "./component-edits.ts";

const onComponent = z.strictObject({ ids: idsArgument, type: z.string() });

function someNodes(tab: SceneTab, ids: readonly string[] | undefined): readonly SceneNode[] {
  const nodes = targetsOf(tab, ids);
  if (nodes.length === 0) throw new UserError('Select some nodes first, or pass {"ids": […]}.');
  return nodes;
}

function holdersOf(tab: SceneTab, { ids, type }: z.infer<typeof onComponent>): SceneNode[] {
  const nodes = someNodes(tab, ids);
  const holders = nodes.filter((node) => valuesOf(node, type));
  if (holders.length === 0)
    throw new UserError(`There is no component "${type}" on ${describeNodes(nodes)}.`);
  return holders;
}

function requireSchema(registry: Registry, type: string): Schema {
  const schema = registry.find(componentTypes, type);
  if (schema) return schema;
  const known = registry.all(componentTypes).map(({ name }) => name);
  throw new UserError(`No plugin declares a component "${type}". There are ${known.join(", ")}.`);
}

const add = defineCommand({
  id: "component.add",
  title: "Add Component",
  args: onComponent.extend({ values: z.record(z.string(), z.unknown()).optional() }),
  disabled: needsSelection,
  run({ editor: { registry }, tab }, { ids, type, values = {} }) {
    const schema = requireSchema(registry, type);
    const stray = Object.keys(values).find((name) => !own(schema.fields, name));
    if (stray)
      throw new UserError(`${type} has no "${stray}". It has the fields ${schema.fieldNames.join(", ")}.`);
    const nodes = receivers(tab.scene, someNodes(tab, ids), schema);
    const what = describeNodes(nodes);
    const switches = nodes.some((node) => rivalsOf(registry, node, schema).length > 0);
    tab.document.transact(
      switches ? `Switch ${what} to ${schema.title}` : `Add ${schema.title} to ${what}`,
      (transaction) =>
        addComponent(transaction, tab.scene, nodes, schema, copyAsJson(values, "values") as JsonObject),
    );
  },
});

const remove = defineCommand({
  id: "component.remove",
  title: "Remove Component",
  args: onComponent,
  disabled: needsSelection,
  run({ editor, tab }, args) {
    const nodes = holdersOf(tab, args).filter((node) => hasComponent(node, args.type));
    if (nodes.length === 0) throw new UserError("Every node has a transform, so it can't be removed.");
    tab.document.transact(
      `Remove ${titleOf(editor.registry, args.type)} from ${describeNodes(nodes)}`,
      (transaction) => {
        for (const node of nodes) setComponent(transaction, tab.scene, node, args.type, undefined);
      },
    );
  },
});

const reset = defineCommand({
  id: "component.reset",
  title: "Reset Component",
  args: onComponent,
  disabled: needsSelection,
  run({ editor, tab }, args) {
    const nodes = holdersOf(tab, args);
    // With no schema there are no defaults to return to, and the data would only be lost.
    const { title } = args.type === Transform.name ? Transform : requireSchema(editor.registry, args.type);
    tab.document.transact(`Reset ${title} on ${describeNodes(nodes)}`, (transaction) => {
      for (const node of nodes) replaceValues(transaction, tab.scene, node, args.type, {});
    });
  },
});

const copy = defineCommand({
  id: "component.copy",
  title: "Copy Component",
  args: onComponent,
  disabled: needsSelection,
  run({ editor, tab }, args) {
    const node = holdersOf(tab, args).at(-1) as SceneNode;
    const text = componentText(tab, args.type, valuesOf(node, args.type) ?? {});
    editor.clipboard.write(text);
    editor.remarked.emit(`Copied ${titleOf(editor.registry, args.type)} of ${node.label}`);
    return text;
  },
});

const paste = defineCommand({
  id: "component.paste",
  title: "Paste Component",
  args: z.strictObject({ ids: idsArgument, type: z.string().optional(), text: z.string().optional() }),
  disabled: needsSelection,
  async run({ editor, tab }, { ids, type, text }) {
    const clipping = readClipping(text ?? (await editor.clipboard.read()));
    const title = titleOf(editor.registry, clipping.type);
    if (type !== undefined && type !== clipping.type) {
      throw new UserError(
        `Can't paste into ${titleOf(editor.registry, type)}: the clipboard holds ${title}.`,
      );
    }
    const nodes = pasteTargets(tab.scene, someNodes(tab, ids), clipping.type);
    tab.document.transact(`Paste ${title} on ${describeNodes(nodes)}`, (transaction) =>
      pasteComponent(transaction, tab, nodes, clipping),
    );
  },
});

export const componentCommands = definePlugin({
  id: "components/commands",
  requires: ["nodes/commands"],
  activate(context) {
    context.add(commands, add, remove, reset, copy, paste);
    context.add(checks, ...componentChecks);
  },
});
