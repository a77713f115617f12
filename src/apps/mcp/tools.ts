import type { Tool as ToolDefinition } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { type Command, commands, type Editor, idsArgument, parseArgs } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { inputOf } from "./argument-schemas.ts";
import { builtInTraits } from "./built-in-commands.ts";
import { importFromDisk } from "./import-from-disk.ts";
import { nodeQueries } from "./node-queries.ts";
import { projectQueries } from "./project-queries.ts";

export interface Tool {
  readonly commandId: string;
  readonly definition: ToolDefinition;
  run(args: Record<string, unknown>): unknown;
}

/** The strictest clients take 64 characters, which includes a prefix of their own. */
const LONGEST_NAME = 48;

/** They are commands in form, but stay out of the registry, where scripts would come to depend on them. */
const OWN_COMMANDS = [...projectQueries, ...nodeQueries, importFromDisk];

/** Many clients refuse a dot, or anything else but these, in a tool's name. */
function claimName(id: string, taken: Set<string>): string {
  const plain = id.replaceAll(/[^A-Za-z0-9_-]/g, "_").replace(/^(?![A-Za-z_])/, "_");
  let name = plain.slice(0, LONGEST_NAME);
  for (let number = 2; taken.has(name); number++) name = `${plain.slice(0, LONGEST_NAME - 4)}_${number}`;
  taken.add(name);
  return name;
}

function toolOf(command: Command, name: string, run: (args: unknown) => unknown): Tool {
  const title = command.title.replace(/…$/, "");
  const { schema, toArguments } = inputOf(command);
  const description = command.description ?? `${title}. It runs the command ${command.id}.`;
  const annotations = { readOnlyHint: command.readOnly === true };
  return {
    commandId: command.id,
    definition: { name, title, description, inputSchema: schema, annotations },
    run: (args) => run(toArguments(args)),
  };
}

/** Some commands pass over an empty selection in silence, and a client would take that for success. */
function runRegistered(editor: Editor, { id, args: schema }: Command, args: unknown): Promise<unknown> {
  const takesSelection = schema instanceof z.ZodObject && schema.shape.ids === idsArgument;
  const namesNoNodes =
    takesSelection && schema.safeParse(args).success && !Object.hasOwn(args as object, "ids");
  if (namesNoNodes && editor.tab.selection.nodes.length === 0)
    throw new UserError('Nothing is selected. Pass {"ids": […]}.');
  return editor.run(id, args);
}

/** The queries, and then the commands that are in the registry now. */
export function listTools(editor: Editor): Tool[] {
  const taken = new Set<string>();
  const own = OWN_COMMANDS.map((command) =>
    toolOf(command, claimName(command.id, taken), (args) =>
      command.run({ editor, tab: editor.tab, dialogs: undefined }, parseArgs(command, args)),
    ),
  );
  const registered = editor.registry
    .all(commands)
    .map((command) => ({ ...builtInTraits(command.id), ...command }))
    .filter(({ needsBrowser }) => !needsBrowser)
    .map((command) =>
      toolOf(command, claimName(command.id, taken), (args) => runRegistered(editor, command, args)),
    );
  return [...own, ...registered];
}
