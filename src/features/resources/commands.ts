import { z } from "zod";
import {
  copyAsJson,
  type Json,
  own,
  randomId,
  resourceTable,
  resourceTypes,
  type Transaction,
  titleCase,
  withValueAt,
} from "../../document/index.ts";
import { checks, commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, type Registry, UserError } from "../../plugin/index.ts";
import { assetLoaders } from "../../project/index.ts";
import { resourceChecks } from "./checks.ts";
import { resourceFileLoader } from "./resource-files.ts";

export { fileResources } from "./resource-files.ts";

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

export const resourceCommands = definePlugin({
  id: "resources/commands",
  activate(context) {
    context.add(commands, add, set);
    context.add(assetLoaders, resourceFileLoader);
    context.add(checks, ...resourceChecks);
  },
});
