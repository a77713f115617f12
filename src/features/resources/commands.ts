import { z } from "zod";
import {
  copyAsJson,
  isAssetReference,
  isInlineReference,
  type Json,
  own,
  randomId,
  resourceTable,
  resourceTypes,
  type Transaction,
  titleCase,
  valueAt,
  withValueAt,
} from "../../document/index.ts";
import { checks, commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, type Registry, UserError } from "../../plugin/index.ts";
import { setNodeValue } from "../../scene/index.ts";
import { resourceChecks } from "./checks.ts";
import { addCopy } from "./copies.ts";
import { saveAsFile } from "./save-as-file.ts";

export { addCopy } from "./copies.ts";
export { heldElsewhere } from "./held-elsewhere.ts";
export * from "./makers.ts";
export { fileResources } from "./resource-files.ts";
export { saveAsFile } from "./save-as-file.ts";
export { inlineIdsIn, removeIfUnused, slotCount } from "./slots.ts";
export { unsavedResources } from "./unsaved-files.ts";

/** Adds an inline resource and gives its id. */
export function addResource(transaction: Transaction, given: { readonly type: string }): string {
  const record = { id: randomId(), ...(copyAsJson(given, "resource") as { type: string }) };
  if (transaction.get(resourceTable, record.id))
    throw new UserError(`The id "${record.id}" is already taken.`);
  transaction.put(resourceTable, record);
  return record.id;
}

/** Sets one field of an inline resource. Null returns it to its default. */
export function setResourceValue(
  transaction: Transaction,
  registry: Registry,
  id: string,
  name: string,
  value: Json,
): void {
  const record = transaction.get(resourceTable, id);
  if (!record) throw new UserError(`There is no inline resource with the id "${id}".`);
  if (name === "id" || name === "type") throw new UserError(`A resource's ${name} never changes.`);
  const schema = registry.find(resourceTypes, record.type);
  if (schema && !own(schema.fields, name) && own(record, name) === undefined) {
    throw new UserError(
      `Can't set "${name}": ${record.type} has the fields ${schema.fieldNames.join(", ")}.`,
    );
  }
  transaction.put(resourceTable, withValueAt(record, [name], value ?? undefined));
}

const add = defineCommand({
  id: "resource.add",
  title: "Add Resource",
  args: z.looseObject({ type: z.string() }),
  run: ({ tab }, given) =>
    tab.document.transact(`Add ${titleCase(given.type)}`, (transaction) => addResource(transaction, given)),
});

const set = defineCommand({
  id: "resource.set",
  title: "Set Resource Value",
  args: z.strictObject({ id: z.string(), path: z.string(), value: z.unknown() }),
  run({ editor, tab }, { id, path, value }) {
    tab.document.transact(`Set ${titleCase(path)}`, (transaction) =>
      setResourceValue(transaction, editor.registry, id, path, copyAsJson(value, "value")),
    );
  },
});

const saveAs = defineCommand({
  id: "resource.saveAs",
  needsRest: true,
  title: "Save Resource as File",
  unlisted: true,
  args: z.strictObject({ id: z.string(), path: z.string().optional(), overwrite: z.boolean().optional() }),
  run: ({ editor, dialogs, tab }, args) => saveAsFile({ editor, dialogs, document: tab.document, ...args }),
});

const makeUnique = defineCommand({
  id: "resource.makeUnique",
  title: "Make Resource Unique",
  unlisted: true,
  args: z.strictObject({ id: z.string(), path: z.string(), deep: z.boolean().optional() }),
  async run({ editor, tab: { scene } }, { id, path, deep = false }) {
    const held = valueAt(scene.requireNode(id).record, path.split("."));
    if (!isInlineReference(held) && !isAssetReference(held))
      throw new UserError(`"${scene.requireNode(id).label}" holds no resource at "${path}".`);
    scene.resources.stateOf(held);
    await editor.project.work.settled();
    return scene.document.transact("Make Resource Unique", (transaction) => {
      const copy = addCopy(transaction, scene.resources, held, deep);
      setNodeValue(transaction, scene, scene.requireNode(id), path, copy);
      return copy.res;
    });
  },
});

export const resourceCommands = definePlugin({
  id: "resources/commands",
  activate(context) {
    context.add(commands, add, set, saveAs, makeUnique);
    context.add(checks, ...resourceChecks);
  },
});
