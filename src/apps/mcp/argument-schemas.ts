// Clients pass a tool's schema on to a model's API, and those take only part of JSON Schema: an object at the top,
// with no union there, and `items` on every array.
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { jsonEqual } from "../../document/index.ts";
import { type Command, idsArgument, vec3Argument } from "../../editor/index.ts";

type Schema = z.core.JSONSchema.JSONSchema;
type Part = Schema | boolean;

export interface ToolInput {
  readonly schema: Tool["inputSchema"];
  /** From what the client sent to what the command takes. */
  toArguments(given: Record<string, unknown>): unknown;
}

const NODE = z.looseObject({
  id: z.string().describe("Letters, digits, _ and -. Left out, it is random.").optional(),
  name: z.string().optional(),
  parent: z.string().describe("A node's id. Left out, the top level.").optional(),
  position: vec3Argument.optional(),
  rotation: vec3Argument.describe("In degrees").optional(),
  scale: vec3Argument.optional(),
  hidden: z.boolean().optional(),
  locked: z.boolean().optional(),
  groups: z.array(z.string()).optional(),
  instance: z.looseObject({ path: z.string().optional() }).describe("A model or scene to place").optional(),
  overrides: z.looseObject({}).describe("Partial nodes, by the ids of the instance's nodes").optional(),
  components: z.looseObject({}).describe("Each component's values, by its type's name").optional(),
});

/** For the commands that check a node themselves, and so tell zod nothing of it. */
const SPELT_OUT = new Map<string, z.ZodType>([
  ["node.add", NODE],
  ["node.create", z.strictObject({ node: NODE, at: vec3Argument.optional(), parent: z.string().optional() })],
]);

/** A client that is told no type tends to send every value as text. */
const ANY_VALUE: Schema[] = [
  ...(["string", "number", "boolean", "object", "null"] as const).map((type) => ({ type })),
  { type: "array", items: {} },
];

function eitherOf(parts: readonly Part[]): Part {
  const distinct = parts.filter(
    (part, index) => parts.findIndex((other) => jsonEqual(other as never, part as never)) === index,
  );
  return distinct.length === 1 ? (distinct[0] as Part) : { anyOf: distinct as Schema[] };
}

function simplify({ zodSchema, jsonSchema }: { zodSchema: unknown; jsonSchema: Schema }): void {
  if (zodSchema === idsArgument) jsonSchema.description = "Nodes' ids. Left out, the selected nodes.";
  if (zodSchema instanceof z.ZodUnknown) jsonSchema.anyOf = ANY_VALUE;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  delete jsonSchema.readOnly;
  const { prefixItems, items } = jsonSchema;
  if (!prefixItems) return;
  jsonSchema.items = eitherOf((items ? [...prefixItems, items] : prefixItems) as Part[]);
  jsonSchema.minItems ??= prefixItems.length;
  if (!items) jsonSchema.maxItems = prefixItems.length;
  delete jsonSchema.prefixItems;
}

/** One object that admits all that the choices do. The command still refuses a wrong mixture. */
function joinObjects(choices: readonly Schema[]): Schema {
  const names = [...new Set(choices.flatMap(({ properties = {} }) => Object.keys(properties)))];
  const partOf = (name: string): Part =>
    eitherOf(choices.flatMap(({ properties }) => properties?.[name] ?? []) as Part[]);
  return {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, partOf(name)])),
    required: names.filter((name) => choices.every(({ required }) => required?.includes(name))),
  };
}

function schemaOf(args: z.ZodType): Schema {
  try {
    const { $schema: _dialect, ...schema } = z.toJSONSchema(args, {
      io: "input",
      unrepresentable: "any",
      override: simplify,
    });
    const { anyOf, oneOf, ...rest } = schema as Schema;
    const choices = anyOf ?? oneOf;
    if (choices?.every(({ type }) => type === "object")) return { ...rest, ...joinObjects(choices) };
    return Object.keys(schema).length === 0 ? { type: "object" } : (schema as Schema);
  } catch {
    // One plugin's odd schema must not take every tool away.
    return { type: "object" };
  }
}

const NO_ARGUMENTS = z.strictObject({});
const inputs = new WeakMap<z.ZodType, ToolInput>();

function describe(args: z.ZodType): ToolInput {
  const schema = schemaOf(args);
  if (schema.type === "object")
    return { schema: { properties: {}, ...schema } as Tool["inputSchema"], toArguments: (given) => given };
  return {
    schema: { type: "object", properties: { value: schema }, required: ["value"] },
    toArguments: ({ value }) => value,
  };
}

export function inputOf(command: Command): ToolInput {
  const args = SPELT_OUT.get(command.id) ?? command.args ?? NO_ARGUMENTS;
  const input = inputs.get(args) ?? describe(args);
  inputs.set(args, input);
  return input;
}
