import { z } from "zod";
import {
  type Conflict,
  conflictsIn,
  type DocumentRecord,
  describeConflict,
  type JsonObject,
  nodeTable,
  resourceTable,
  type Table,
  withConflicts,
  withValueAt,
} from "../../document/index.ts";
import { type Check, type CheckContext, checks, commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { deleteNodes } from "../../scene/index.ts";

type Entry = JsonObject & DocumentRecord;

const SIDES = { ours: "Keep Ours", theirs: "Take Theirs" } as const;
const TABLES = { node: nodeTable, resource: resourceTable } as Record<"node" | "resource", Table> as Record<
  "node" | "resource",
  Table<Entry>
>;

/** Undefined if that side deleted it. */
function decided(record: Entry, conflict: Conflict, take: keyof typeof SIDES): Entry | undefined {
  const rest = withConflicts(
    record,
    conflictsIn(record).filter((other) => other !== conflict),
  );
  if ("deletedBy" in conflict) return conflict.deletedBy === take ? undefined : rest;
  // Ours is in place, and may have been edited since.
  return take === "ours" ? rest : withValueAt(rest, conflict.path, conflict.theirs);
}

const resolve = defineCommand({
  id: "merge.resolve",
  title: "Resolve Conflict",
  unlisted: true,
  args: z.strictObject({
    id: z.string(),
    kind: z.enum(["node", "resource"]).optional(),
    index: z.int().min(0).optional(),
    take: z.enum(["ours", "theirs"]),
  }),
  run({ tab }, { id, kind = "node", index = 0, take }) {
    const record = tab.document.get(TABLES[kind], id);
    const conflict = record && conflictsIn(record)[index];
    if (!conflict) throw new UserError(`The ${kind} "${id}" has no such conflict in this scene.`);
    const result = decided(record, conflict, take);
    tab.document.transact(`${SIDES[take]} for ${record.name ?? id}`, (transaction) => {
      if (result) transaction.put(TABLES[kind], result);
      else if (kind === "node") deleteNodes(transaction, tab.scene, [tab.scene.requireNode(id)]);
      else transaction.remove(resourceTable, id);
    });
  },
});

function reportConflicts(kind: keyof typeof TABLES, record: Entry, { report }: CheckContext): void {
  for (const [index, conflict] of conflictsIn(record).entries())
    report({
      severity: "error",
      message: `A merge left a conflict. ${describeConflict(conflict)}`,
      fixes: Object.entries(SIDES).map(([take, title]) => ({
        title,
        command: resolve.id,
        args: { id: record.id, kind, index, take },
      })),
    });
}

const unresolved: Check = {
  id: "merge-conflict",
  node: (node, context) => reportConflicts("node", node.record, context),
  resource: (resource, context) => reportConflicts("resource", resource, context),
};

export const mergeCommands = definePlugin({
  id: "merge/commands",
  activate(context) {
    context.add(commands, resolve);
    context.add(checks, unresolved);
  },
});
