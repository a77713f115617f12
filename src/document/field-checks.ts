import { isBlockGrid } from "./block-grid.ts";
import { type Field, type FieldKind, INTERPOLATIONS } from "./field.ts";
import { isComposite, partsOf, variantType } from "./field-parts.ts";
import { describeValue, isList, isObject, type Json, type JsonObject, own } from "./json.ts";
import { isAssetReference, isInlineReference, isNodeReference } from "./references.ts";

const COLOR = /^#(?:[0-9a-f]{3}){1,2}$/i;

function isBetween(value: unknown, min: number, max: number, integer: boolean): boolean {
  return typeof value === "number" && value >= min && value <= max && (!integer || Number.isInteger(value));
}

function fitsNumbers(
  { kind, min = -Number.MAX_VALUE, max = Number.MAX_VALUE, integer = false }: Field,
  value: unknown,
): boolean {
  if (kind === "number") return isBetween(value, min, max, integer);
  if (kind !== "vec3") {
    const length = kind === "vec2" ? 2 : 4;
    return (
      isList(value) && value.length === length && value.every((item) => isBetween(item, min, max, integer))
    );
  }
  return (
    isList(value) &&
    value.length === 3 &&
    isBetween(value[0], min, max, integer) &&
    isBetween(value[1], min, max, integer) &&
    isBetween(value[2], min, max, integer)
  );
}

function isColor(value: unknown): boolean {
  return typeof value === "string" && COLOR.test(value);
}

/** The keys of a curve or the stops of a gradient. */
function fitsKeys(value: unknown, fitsKey: (key: JsonObject) => boolean): boolean {
  if (!isList(value) || value.length === 0) return false;
  let earliest = 0;
  for (const key of value) {
    if (!isObject(key) || !isBetween(key.time, earliest, 1, false) || !fitsKey(key)) return false;
    earliest = key.time as number;
  }
  return true;
}

function fitsCurveKey({ min = -Number.MAX_VALUE, max = Number.MAX_VALUE }: Field, key: JsonObject): boolean {
  const { value, interpolation = "smooth" } = key;
  return isBetween(value, min, max, false) && INTERPOLATIONS.some((known) => known === interpolation);
}

/** Whether a value fits, leaving aside the items or members inside it. */
export function fitsOutline(spec: Field, value: unknown): boolean {
  switch (spec.kind) {
    case "number":
    case "vec2":
    case "vec3":
    case "rect":
      return fitsNumbers(spec, value);
    case "boolean":
    case "string":
      return typeof value === spec.kind;
    case "enum":
      return typeof value === "string" && spec.values?.includes(value) === true;
    case "color":
      return isColor(value);
    case "flags":
      return isList(value) && value.every((name) => typeof name === "string" && spec.values?.includes(name));
    case "list":
      return isList(value) && isBetween(value.length, spec.minItems ?? 0, spec.maxItems ?? Infinity, true);
    case "data":
      return isList(value);
    case "blocks":
      return isBlockGrid(value);
    case "map":
    case "struct":
      return isObject(value);
    case "variant":
      return isObject(value) && own(spec.variants, variantType(spec, value)) !== undefined;
    case "curve":
      return fitsKeys(value, (key) => fitsCurveKey(spec, key));
    case "gradient":
      return fitsKeys(value, ({ color, alpha = 1 }) => isColor(color) && isBetween(alpha, 0, 1, false));
    case "node":
      return value === null || isNodeReference(value);
    case "asset":
      return value === null || isAssetReference(value);
    case "resource":
      return value === null || isInlineReference(value) || isAssetReference(value);
  }
}

/** A struct may leave members out, and may hold ones that nothing declares. */
export function fitsField(spec: Field, value: unknown): boolean {
  if (!fitsOutline(spec, value)) return false;
  return (
    !isComposite(spec) ||
    partsOf(spec, value as Json).every((part) => part.value === undefined || fitsField(part.spec, part.value))
  );
}

function quoted(names: readonly string[] = []): string {
  return names.map((name) => `"${name}"`).join(", ");
}

function lengthText({ minItems: min, maxItems: max }: Field): string {
  return min === undefined && max === undefined ? "" : ` with a length${rangeText({ min, max })}`;
}

function rangeText({
  min,
  max,
}: {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  if (min !== undefined) return ` of at least ${min}`;
  return max === undefined ? "" : ` of at most ${max}`;
}

const EXPECTED: Record<FieldKind, (spec: Field) => string> = {
  number: (spec) => `${spec.integer ? "a whole number" : "a number"}${rangeText(spec)}`,
  boolean: () => "true or false",
  string: () => "text",
  enum: (spec) => `one of ${quoted(spec.values)}`,
  flags: (spec) => `a list of any of ${quoted(spec.values)}`,
  list: (spec) => `a list${lengthText(spec)}`,
  data: () => "a list",
  blocks: () => 'the names of blocks by row and column, such as {"0": {"0": "block:…"}}',
  map: () => "an object",
  struct: () => "an object",
  variant: (spec) => `an object whose type is one of ${quoted(Object.keys(spec.variants ?? {}))}`,
  curve: (spec) =>
    `keys such as {"time": 0, "value": 1}, in order of time from 0 to 1, with values${rangeText(spec) || " that are numbers"}`,
  gradient: () => 'stops such as {"time": 0, "color": "#cc4d33", "alpha": 1}, in order of time from 0 to 1',
  node: () => 'a reference such as {"node": id}, or null',
  color: () => 'a color such as "#cc4d33"',
  vec2: (spec) => `two ${spec.integer ? "whole " : ""}numbers${rangeText(spec)}`,
  vec3: (spec) => `three numbers${rangeText(spec)}`,
  rect: (spec) => `[x, y, width, height], as ${spec.integer ? "whole " : ""}numbers${rangeText(spec)}`,
  asset: () => 'a reference such as {"path": "assets/hero.png"}, or null',
  resource: () => 'a reference such as {"res": id}, or null',
};

/** Says what is wrong with a value that does not fit its field, naming the innermost part at fault. */
export function describeMisfit(name: string, spec: Field, value: unknown): string {
  const parts = fitsOutline(spec, value) ? partsOf(spec, value as Json) : [];
  const faulty = parts.find((part) => part.value !== undefined && !fitsField(part.spec, part.value));
  if (faulty) return describeMisfit(`${name}.${faulty.key}`, faulty.spec, faulty.value);
  return `${name} must be ${EXPECTED[spec.kind](spec)}, not ${describeValue(value)}`;
}
