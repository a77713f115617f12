// Lists, maps, structs and variants hold other fields. This file says which, so that nothing else has four cases.
import type { Field, Fields } from "./field.ts";
import { describeValue, isList, isObject, type Json, type JsonObject, own } from "./json.ts";

export interface FieldPart {
  /** An index, a map's key or a member's name. */
  readonly key: string;
  readonly spec: Field;
  /** Undefined for a member that is left out. */
  readonly value: Json | undefined;
}

export function isComposite({ kind }: Field): boolean {
  return kind === "list" || kind === "map" || kind === "struct" || kind === "variant";
}

/** A variant that names no type has its default's. */
export function variantType(spec: Field, value: JsonObject): string {
  const type = value.type ?? (spec.default as JsonObject).type;
  return typeof type === "string" ? type : describeValue(type);
}

function membersOf(spec: Field, value: JsonObject): Fields | undefined {
  return spec.kind === "variant" ? own(spec.variants, variantType(spec, value)) : spec.fields;
}

/** Empty for a value that holds no other fields. */
export function partsOf(spec: Field, value: Json): FieldPart[] {
  const { of } = spec;
  if (of) return Object.entries(value ?? {}).map(([key, item]) => ({ key, spec: of, value: item as Json }));
  if (!isObject(value)) return [];
  const members = Object.entries(membersOf(spec, value) ?? {});
  return members.map(([key, member]) => ({ key, spec: member, value: own(value, key) }));
}

/** Undefined if the value has no such item, entry or member. */
export function partAt(spec: Field, value: Json, key: string): FieldPart | undefined {
  if (!isList(value) && !isObject(value)) return undefined;
  const item = isList(value) ? value[/^\d+$/.test(key) ? Number(key) : -1] : own(value, key);
  if (spec.of) return item === undefined ? undefined : { key, spec: spec.of, value: item };
  const member = isObject(value) ? own(membersOf(spec, value), key) : undefined;
  return member && { key, spec: member, value: item };
}
