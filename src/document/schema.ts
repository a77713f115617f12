import { type ExtensionPoint, UserError } from "../plugin/index.ts";
import { type Field, type Fields, titleCase, type ValuesOf } from "./field.ts";
import { describeMisfit, fitsField } from "./field-checks.ts";
import { isComposite } from "./field-parts.ts";
import { readField } from "./field-values.ts";
import { type Json, type JsonObject, jsonEqual, own } from "./json.ts";
import type { Space } from "./space.ts";

/** The exclusive group of the components that say what a node is: its geometry, a camera or a light. */
export const NODE_TYPE = "type";

export interface SchemaOptions<F extends Fields> {
  /** The name that files use. */
  readonly name: string;
  readonly title?: string;
  readonly fields: F;
  /** The name of an icon of the interface, and the accent that it is drawn in. */
  readonly icon?: string;
  readonly tint?: "accent" | "amber" | "green" | "clay" | "prefab";
  /** Menus offer it only in scenes of this space. */
  readonly space?: Space;
  /** Adding it to a node removes the node's other components that name the same group. */
  readonly exclusive?: string;
  /** A scene has one, so it is never added or pasted to a second node. */
  readonly singleton?: boolean;
  /** Add Component does not offer it, as a tool makes it. */
  readonly unlisted?: boolean;
  /** Leaves default values out of files. It is a promise never to change a default without a migration. */
  readonly omitDefaults?: boolean;
}

/** The one declaration of a component or resource type. */
export interface Schema<F extends Fields = Fields> extends SchemaOptions<F> {
  readonly title: string;
  readonly fieldNames: readonly string[];
}

/** A type stands in for a built-in one if it has all of that one's fields, so that its feature can read it. */
function defineTypes(name: string): ExtensionPoint<Schema> {
  return {
    name,
    keyOf: (type) => type.name,
    clashes: (type, builtIn) =>
      builtIn.fieldNames.some((key) => own(type.fields, key)?.kind !== builtIn.fields[key]?.kind),
  };
}

export const componentTypes = defineTypes("component types");
export const resourceTypes = defineTypes("resource types");

function checkDeclarations(owner: string, fields: Fields, reserved: readonly string[]): void {
  for (const [name, spec] of Object.entries(fields)) {
    if (reserved.includes(name) || name in Object.prototype || name.includes(".")) {
      throw new UserError(`${owner} can't have a field named "${name}".`);
    }
    checkDeclaration(`${owner}.${name}`, spec);
  }
}

function checkDeclaration(name: string, spec: Field): void {
  if (spec.of) checkDeclaration(`${name}.item`, spec.of);
  else if (spec.kind === "list" || spec.kind === "map") {
    throw new UserError(`${name} must say what it holds, as in { of: field.number() }.`);
  }
  checkDeclarations(name, spec.fields ?? {}, []);
  for (const [type, fields] of Object.entries(spec.variants ?? {})) {
    checkDeclarations(`${name}.${type}`, fields, ["type"]);
  }
  if (!fitsField(spec, spec.default)) {
    throw new UserError(`The default of ${describeMisfit(name, spec, spec.default)}.`);
  }
  if (spec.unique && spec.default) throw new UserError(`${name} is unique, so its default must be false.`);
}

function defineSchema<F extends Fields>(options: SchemaOptions<F>, reserved: readonly string[]): Schema<F> {
  checkDeclarations(options.name, options.fields, reserved);
  return { title: titleCase(options.name), ...options, fieldNames: Object.keys(options.fields) };
}

export function defineComponent<F extends Fields>(options: SchemaOptions<F>): Schema<F> {
  return defineSchema(options, []);
}

export function defineResource<F extends Fields>(options: SchemaOptions<F>): Schema<F> {
  return defineSchema(options, ["id", "type"]);
}

/** The values to act on: the default stands in for a value that is missing or does not fit. */
export function readValues<F extends Fields>(schema: Schema<F>, stored: JsonObject | undefined): ValuesOf<F> {
  const values: Record<string, Json> = {};
  for (const name of schema.fieldNames) {
    values[name] = readField(schema.fields[name] as Field, stored?.[name]);
  }
  return values as ValuesOf<F>;
}

/** What is stored, unknown fields included, with the defaults of the missing fields filled in. */
export function withDefaults(schema: Schema | undefined, stored: JsonObject): JsonObject {
  if (!schema) return stored;
  const filled: Record<string, Json | undefined> = { ...readValues(schema, undefined), ...stored };
  for (const name of schema.fieldNames) {
    const spec = schema.fields[name] as Field;
    if (isComposite(spec) && fitsField(spec, filled[name])) filled[name] = readField(spec, filled[name]);
  }
  return filled;
}

/** Calls `report` for each value that does not fit, except those that `earlier` already held. */
export function findMisfits(
  schema: Schema,
  stored: JsonObject,
  earlier: JsonObject | undefined,
  report: (problem: string) => void,
): void {
  // By what is stored, which in a large scene is a field or two of the ten that a type has.
  for (const name in stored) {
    const spec = own(schema.fields, name);
    const value = stored[name];
    if (!spec || value === undefined) continue;
    if ((earlier && jsonEqual(value, earlier[name])) || fitsField(spec, value)) continue;
    report(describeMisfit(`${schema.name}.${name}`, spec, value));
  }
}

/** Moves values from their fields' former names. Gives `stored` itself if there is nothing to move. */
export function renameFormerFields<T extends JsonObject>(schema: Schema, stored: T): T {
  let result: JsonObject = stored;
  for (const name of schema.fieldNames) {
    const former = schema.fields[name]?.formerNames?.find((other) => own(result, other) !== undefined);
    if (former === undefined || result[name] !== undefined) continue;
    const { [former]: value, ...rest } = result;
    result = { ...rest, [name]: value };
  }
  return result as T;
}
