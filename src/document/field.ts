import type { BlockGrid } from "./block-grid.ts";
import type { Json, Rect, Vec2, Vec3 } from "./json.ts";
import type { AssetReference, NodeReference, ResourceReference } from "./references.ts";

interface FieldOptions<T> {
  readonly default?: T;
  /** Shown in the Inspector. Made from the field's name if left out. */
  readonly label?: string;
  readonly tooltip?: string;
  readonly category?: string;
  /** False for an identity, which an edit of several nodes must not copy between them. */
  readonly travels?: boolean;
  /** The Inspector shows it and does not edit it. Scripts and commands still may. */
  readonly readOnly?: boolean;
  /** The Inspector leaves it out. */
  readonly hidden?: boolean;
  /** The Inspector shows it only while a field beside it has one of these values. */
  readonly shownWhen?: { readonly field: string; readonly values: readonly Json[] };
  /** The name of a field editor to use in place of the usual one for its kind. */
  readonly editor?: string;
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
  /** Whether a number with a `min` and a `max` has a slider. If left out, a short range has one. */
  readonly slider?: boolean;
  /** What a vector's boxes are called, in place of X, Y and Z. */
  readonly itemNames?: readonly string[];
  /** Asks for a handle in the viewport. */
  readonly handle?: "radius" | "length";
}

interface LengthOptions {
  readonly minItems?: number;
  readonly maxItems?: number;
  /**
   * For a list of large structs, in a type with `omitDefaults`: their members' defaults are left out too, and a
   * resource's file gives each member a line.
   * An item of `data` is one line.
   */
  readonly itemized?: boolean;
}

export type FieldKind =
  | "number"
  | "boolean"
  | "string"
  | "enum"
  | "flags"
  | "color"
  | "vec2"
  | "vec3"
  | "rect"
  | "list"
  | "data"
  | "blocks"
  | "map"
  | "struct"
  | "variant"
  | "curve"
  | "gradient"
  | "node"
  | "resource"
  | "asset";

export type Fields = { readonly [name: string]: Field };
export type ValuesOf<F extends Fields> = { readonly [K in keyof F]: F[K]["default"] };

type Variants = { readonly [type: string]: Fields };
type VariantOf<V extends Variants> = {
  [K in keyof V & string]: { readonly type: K } & ValuesOf<V[K]>;
}[keyof V & string];

export const INTERPOLATIONS = ["smooth", "linear", "step"] as const;

/** `interpolation` shapes the way to the next key, and is smooth if left out. */
export type CurveKey = {
  readonly time: number;
  readonly value: number;
  readonly interpolation?: (typeof INTERPOLATIONS)[number];
};
/** At least one key, in order of time from 0 to 1. */
export type Curve = readonly CurveKey[];
export type GradientStop = { readonly time: number; readonly color: string; readonly alpha?: number };
/** At least one stop, in order of time from 0 to 1. */
export type Gradient = readonly GradientStop[];

/** One field of a component or resource. It is plain data, so it can cross to and from a Worker. */
export interface Field<T extends Json = Json> extends FieldOptions<T>, NumberOptions, LengthOptions {
  readonly kind: FieldKind;
  readonly default: T;
  /** The values of an enum, or the names of flags. */
  readonly values?: readonly string[];
  /** A boolean that is true on at most one node of a scene. */
  readonly unique?: boolean;
  /** The items of a list or a map. */
  readonly of?: Field;
  /** The members of a struct. */
  readonly fields?: Fields;
  /** The members of each type that a variant can take. */
  readonly variants?: Variants;
  /** The Inspector offers a node field only nodes with this component. */
  readonly component?: string;
  /** A node field whose node may be deleted without that being a problem. */
  readonly weak?: boolean;
  /** The type that a resource field accepts. */
  readonly resourceType?: string;
  /** The name of the type that an asset field accepts. */
  readonly assetType?: string;
  /** The bytes in one item of a block. Knowing it makes the block's file smaller. */
  readonly stride?: number;
}

export function defaultsOf<F extends Fields>(fields: F): ValuesOf<F> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, spec]) => [name, spec.default]),
  ) as ValuesOf<F>;
}

function firstVariant<V extends Variants>(variants: V): VariantOf<V> {
  const [type, fields = {}] = Object.entries(variants)[0] ?? [];
  return { type, ...defaultsOf(fields) } as VariantOf<V>;
}

export const field = {
  number: (options: FieldOptions<number> & NumberOptions = {}): Field<number> => ({
    kind: "number",
    default: Math.min(Math.max(0, options.min ?? 0), options.max ?? Infinity),
    ...options,
  }),
  boolean: (options: FieldOptions<boolean> & { readonly unique?: boolean } = {}): Field<boolean> => ({
    kind: "boolean",
    default: false,
    ...(options.unique && { travels: false }),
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
  /** Any of `values`, stored as a list of the names that are on. */
  flags: <const V extends string>(
    options: FieldOptions<readonly NoInfer<V>[]> & { readonly values: readonly [V, ...V[]] },
  ): Field<readonly V[]> => ({ kind: "flags", default: [], ...options }),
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
  list: <T extends Json>(
    options: FieldOptions<readonly NoInfer<T>[]> & LengthOptions & { readonly of: Field<T> },
  ): Field<readonly T[]> => ({
    kind: "list",
    default: Array.from({ length: options.minItems ?? 0 }, () => options.of.default),
    ...options,
  }),
  /** A long list, such as a mesh's vertices, that nothing looks into but its own feature. It is never shown. */
  data: (): Field<readonly Json[]> => ({ kind: "data", default: [], hidden: true, travels: false }),
  /** Bulk data in side files, as a grid of blocks. It is never shown. */
  blocks: (options: Pick<Field, "stride"> = {}): Field<BlockGrid> => ({
    kind: "blocks",
    default: {},
    hidden: true,
    travels: false,
    ...options,
  }),
  /** Values under keys that the user names. */
  map: <T extends Json>(
    options: FieldOptions<{ readonly [key: string]: NoInfer<T> }> & { readonly of: Field<T> },
  ): Field<{ readonly [key: string]: T }> => ({ kind: "map", default: {}, ...options }),
  struct: <F extends Fields>(
    options: FieldOptions<NoInfer<ValuesOf<F>>> & { readonly fields: F },
  ): Field<ValuesOf<F>> => ({ kind: "struct", default: defaultsOf(options.fields), ...options }),
  /** One of several structs. It is stored with its name under `type`. */
  variant: <V extends Variants>(
    options: FieldOptions<NoInfer<VariantOf<V>>> & { readonly variants: V },
  ): Field<VariantOf<V>> => ({ kind: "variant", default: firstVariant(options.variants), ...options }),
  /** A number over a time from 0 to 1. `min` and `max` bound the number. */
  curve: (options: FieldOptions<Curve> & Pick<NumberOptions, "min" | "max" | "unit"> = {}): Field<Curve> => {
    const { min = -Infinity, max = Infinity } = options;
    const ramp = [0, 1].map((time) => ({ time, value: Math.min(Math.max(time, min), max) }));
    return { kind: "curve", default: ramp, ...options };
  },
  /** A colour and its opacity over a time from 0 to 1. */
  gradient: (options: FieldOptions<Gradient> = {}): Field<Gradient> => ({
    kind: "gradient",
    default: [
      { time: 0, color: "#000000" },
      { time: 1, color: "#ffffff" },
    ],
    ...options,
  }),
  /** Refers to a node of the same scene. */
  node: (
    options: Omit<FieldOptions<null>, "default"> & Pick<Field, "component" | "weak"> = {},
  ): Field<NodeReference | null> => ({ kind: "node", default: null, ...options }),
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
