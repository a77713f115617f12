import { UserError } from "../plugin/index.ts";
import { defaultsOf, type Field, type Fields } from "./field.ts";
import { fitsField, fitsOutline } from "./field-checks.ts";
import { isComposite, partAt, partsOf, variantType } from "./field-parts.ts";
import {
  isList,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  own,
  valueAt,
  withValueAt,
} from "./json.ts";

const AXES = ["x", "y", "z"];

/** The value to act on: a default stands in for whatever part is missing or does not fit, and for no more. */
export function readField(spec: Field, stored: Json | undefined): Json {
  const value = stored !== undefined && fitsOutline(spec, stored) ? stored : spec.default;
  if (!isComposite(spec)) return value;
  const parts = partsOf(spec, value).map((part) => [part.key, readField(part.spec, part.value)] as const);
  if (isList(value)) return parts.map(([, item]) => item);
  const whole = { ...(value as JsonObject), ...Object.fromEntries(parts) };
  return spec.kind === "variant" ? { ...whole, type: variantType(spec, whole) } : whole;
}

/** Changes one part of a whole value. A value with no such part, as a shorter list, stays as it is. */
export function changePart(
  spec: Field,
  value: Json,
  path: readonly string[],
  change: (before: Json) => Json,
): Json {
  const [key, ...rest] = path;
  if (key === undefined) return change(value);
  const part = partAt(spec, value, key);
  if (part?.value === undefined) return value;
  return withValueAt(value, [key], changePart(part.spec, part.value, rest, change));
}

/** A variant as another type. Members that both types have keep their values, where those still fit. */
export function switchVariant(spec: Field, value: JsonObject, type: string): JsonObject {
  if (value.type === type) return value;
  const fields = own(spec.variants, type) ?? {};
  const kept = Object.entries(fields).filter(([name, member]) => fitsField(member, own(value, name)));
  return { type, ...defaultsOf(fields), ...Object.fromEntries(kept.map(([name]) => [name, value[name]])) };
}

/**
 * Sets one part of a whole value by a path that a script gave, which `pathText` quotes in errors. A map takes
 * new keys. Null removes a map's entry, and returns anything else to its default.
 */
export function withPart(
  spec: Field,
  value: Json,
  path: readonly string[],
  next: Json,
  pathText: string,
): Json {
  const [key, ...rest] = path;
  if (key === undefined) return next ?? spec.default;
  if (rest.length === 0 && spec.kind === "map") return withValueAt(value, [key], next ?? undefined);
  if (rest.length === 0 && spec.kind === "variant" && key === "type") {
    return switchVariant(spec, value as JsonObject, String(next));
  }
  const part = partAt(spec, value, key);
  if (part) return withValueAt(value, [key], withPart(part.spec, part.value ?? null, rest, next, pathText));
  // What is left is an axis of a vector, or a key of a curve.
  const inner = isList(value) && AXES.includes(key) ? [String(AXES.indexOf(key)), ...rest] : path;
  if (isComposite(spec) || valueAt(value, inner) === undefined) {
    throw new UserError(`Can't set "${pathText}": there is no "${key}" in it.`);
  }
  return withValueAt(value, inner, next);
}

function staysWithItsNode(spec: Field): boolean {
  return spec.travels === false || spec.readOnly === true;
}

/** `incoming`, except that identities and read-only fields, at any depth, are as in `current` or else default. */
export function keepingIdentities(
  fields: Fields,
  incoming: JsonObject,
  current: JsonObject | undefined,
): JsonObject {
  return keepParts({ kind: "struct", default: {}, fields }, incoming, current) as JsonObject;
}

function keepParts(spec: Field, incoming: Json, current: Json | undefined): Json {
  let result = incoming;
  for (const { key, spec: inner, value } of isComposite(spec) ? partsOf(spec, incoming) : []) {
    // Another type of a variant may use the same name for something else.
    const counterpart = partAt(spec, current ?? null, key);
    const held = counterpart?.spec === inner ? counterpart.value : undefined;
    const next = staysWithItsNode(inner)
      ? (held ?? (spec.of && inner.default))
      : keepWithin(inner, value, held);
    if (next !== value) result = withValueAt(result, [key], next);
  }
  return result;
}

/** A struct that is left out, as in a reset, still keeps the identities inside it. */
function keepWithin(spec: Field, value: Json | undefined, held: Json | undefined): Json | undefined {
  if (value !== undefined) return fitsOutline(spec, value) ? keepParts(spec, value, held) : value;
  const kept = isObject(held) ? keepParts(spec, spec.default, held) : spec.default;
  return jsonEqual(readField(spec, kept), readField(spec, undefined)) ? undefined : kept;
}
