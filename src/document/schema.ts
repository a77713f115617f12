import { defineExtensionPoint, UserError } from "../plugin/index.ts";
import { describeMisfit, type Field, fitsField, titleCase } from "./field.ts";
import { type Json, type JsonObject, own } from "./json.ts";
import type { Space } from "./space.ts";

export type Fields = { readonly [name: string]: Field };
export type ValuesOf<F extends Fields> = { readonly [K in keyof F]: F[K]["default"] };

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
  /** Leaves default values out of files. It is a promise never to change a default without a migration. */
  readonly omitDefaults?: boolean;
}

/** The one declaration of a component or resource type. */
export interface Schema<F extends Fields = Fields> extends SchemaOptions<F> {
  readonly title: string;
  readonly fieldNames: readonly string[];
}

export const componentTypes = defineExtensionPoint<Schema>("component types", (type) => type.name);
export const resourceTypes = defineExtensionPoint<Schema>("resource types", (type) => type.name);

function defineSchema<F extends Fields>(options: SchemaOptions<F>, reserved: readonly string[]): Schema<F> {
  for (const [name, spec] of Object.entries(options.fields)) {
    if (reserved.includes(name) || name in Object.prototype || name.includes(".")) {
      throw new UserError(`${options.name} can't have a field named "${name}".`);
    }
    if (!fitsField(spec, spec.default)) {
      throw new UserError(`The default of ${describeMisfit(`${options.name}.${name}`, spec, spec.default)}.`);
    }
  }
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
    const spec = schema.fields[name] as Field;
    const value = stored?.[name];
    values[name] = value !== undefined && fitsField(spec, value) ? value : spec.default;
  }
  return values as ValuesOf<F>;
}

/** What is stored, unknown fields included, with the defaults of the missing fields filled in. */
export function withDefaults(schema: Schema | undefined, stored: JsonObject): JsonObject {
  return schema ? { ...readValues(schema, undefined), ...stored } : stored;
}

/** Calls `report` for each value that does not fit, except those that `earlier` already held. */
export function findMisfits(
  schema: Schema,
  stored: JsonObject,
  earlier: JsonObject | undefined,
  report: (problem: string) => void,
): void {
  for (const name of schema.fieldNames) {
    const spec = schema.fields[name] as Field;
    const value = stored[name];
    if (value === undefined || value === earlier?.[name] || fitsField(spec, value)) continue;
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
