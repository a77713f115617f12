import { describeValue, isList, type Json, type Rect, type Vec2, type Vec3 } from "./json.ts";
import {
  type AssetReference,
  isAssetReference,
  isInlineReference,
  type ResourceReference,
} from "./references.ts";

interface FieldOptions<T> {
  readonly default?: T;
  /** Shown in the Inspector. Made from the field's name if left out. */
  readonly label?: string;
  readonly tooltip?: string;
  readonly category?: string;
  /** False for an identity, which an edit of several nodes must not copy between them. */
  readonly travels?: boolean;
  /** Names that the field had in earlier versions. Loading moves their values to this one. */
  readonly formerNames?: readonly string[];
}

interface NumberOptions {
  readonly min?: number;
  readonly max?: number;
  /** What one pixel of scrubbing adds. */
  readonly step?: number;
  readonly unit?: string;
  readonly integer?: boolean;
  /** Asks for a handle in the viewport. */
  readonly handle?: "radius" | "length";
}

export type FieldKind =
  "number" | "boolean" | "string" | "enum" | "color" | "vec2" | "vec3" | "rect" | "resource" | "asset";

/** One field of a component or resource. It is plain data, so it can cross to and from a Worker. */
export interface Field<T extends Json = Json> extends FieldOptions<T>, NumberOptions {
  readonly kind: FieldKind;
  readonly default: T;
  /** The values of an enum. */
  readonly values?: readonly string[];
  /** The type that a resource field accepts. */
  readonly resourceType?: string;
  /** The name of the type that an asset field accepts. */
  readonly assetType?: string;
}

export const field = {
  number: (options: FieldOptions<number> & NumberOptions = {}): Field<number> => ({
    kind: "number",
    default: Math.min(Math.max(0, options.min ?? 0), options.max ?? Infinity),
    ...options,
  }),
  boolean: (options: FieldOptions<boolean> = {}): Field<boolean> => ({
    kind: "boolean",
    default: false,
    ...options,
  }),
  string: (options: FieldOptions<string> = {}): Field<string> => ({
    kind: "string",
    default: "",
    ...options,
  }),
  enum: <const V extends string>(
    options: FieldOptions<NoInfer<V>> & { readonly values: readonly [V, ...V[]] },
  ): Field<V> => ({ kind: "enum", default: options.values[0], ...options }),
  /** An sRGB colour, as "#rrggbb" or "#rgb". */
  color: (options: FieldOptions<string> = {}): Field<string> => ({
    kind: "color",
    default: "#ffffff",
    ...options,
  }),
  vec2: (options: FieldOptions<Vec2> & NumberOptions = {}): Field<Vec2> => ({
    kind: "vec2",
    default: [0, 0],
    ...options,
  }),
  vec3: (options: FieldOptions<Vec3> & NumberOptions = {}): Field<Vec3> => ({
    kind: "vec3",
    default: [0, 0, 0],
    ...options,
  }),
  rect: (options: FieldOptions<Rect> & NumberOptions = {}): Field<Rect> => ({
    kind: "rect",
    default: [0, 0, 0, 0],
    ...options,
  }),
  /** Refers to a foreign file, such as an image. */
  asset: ({
    type,
    ...options
  }: Omit<FieldOptions<null>, "default"> & { readonly type: string }): Field<AssetReference | null> => ({
    kind: "asset",
    default: null,
    assetType: type,
    ...options,
  }),
  resource: ({
    type,
    ...options
  }: Omit<FieldOptions<null>, "default"> & { readonly type: string }): Field<ResourceReference | null> => ({
    kind: "resource",
    default: null,
    resourceType: type,
    ...options,
  }),
};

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

export function fitsField(spec: Field, value: unknown): boolean {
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
      return typeof value === "string" && COLOR.test(value);
    case "asset":
      return value === null || isAssetReference(value);
    case "resource":
      return value === null || isInlineReference(value) || isAssetReference(value);
  }
}

function rangeText({ min, max }: Field): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  if (min !== undefined) return ` of at least ${min}`;
  return max === undefined ? "" : ` of at most ${max}`;
}

const EXPECTED: Record<FieldKind, (spec: Field) => string> = {
  number: (spec) => `${spec.integer ? "a whole number" : "a number"}${rangeText(spec)}`,
  boolean: () => "true or false",
  string: () => "text",
  enum: (spec) => `one of ${spec.values?.map((value) => `"${value}"`).join(", ")}`,
  color: () => 'a colour such as "#cc4d33"',
  vec2: (spec) => `two ${spec.integer ? "whole " : ""}numbers${rangeText(spec)}`,
  vec3: (spec) => `three numbers${rangeText(spec)}`,
  rect: (spec) => `[x, y, width, height], as ${spec.integer ? "whole " : ""}numbers${rangeText(spec)}`,
  asset: () => 'a reference such as {"path": "assets/hero.png"}, or null',
  resource: () => 'a reference such as {"res": id}, or null',
};

/** Says what is wrong with a value that does not fit its field. */
export function describeMisfit(name: string, spec: Field, value: unknown): string {
  return `${name} must be ${EXPECTED[spec.kind](spec)}, not ${describeValue(value)}`;
}

/** The nearest number that the field accepts. */
export function clampToField(spec: Field, value: number): number {
  const rounded = spec.integer ? Math.round(value) : value;
  return Math.min(Math.max(rounded, spec.min ?? -Infinity), spec.max ?? Infinity);
}

/** A colour field's red, green and blue, from 0 to 1 and still in sRGB. */
export function srgbChannels(color: string): Vec3 {
  const digits = (color.length - 1) / 3;
  const channel = (index: number): number =>
    Number.parseInt(color.slice(1 + index * digits, 1 + (index + 1) * digits), 16) / (16 ** digits - 1);
  return [channel(0), channel(1), channel(2)];
}

/** "outerAngle" and "PointLight" as people read them: "Outer Angle" and "Point Light". */
export function titleCase(name: string): string {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z0-9])/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
