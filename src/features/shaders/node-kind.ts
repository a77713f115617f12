import { type Fields, type Json, type JsonObject, titleCase } from "../../document/index.ts";
import type { ValueType } from "./value-types.ts";

export type Family =
  | "Input"
  | "Constant"
  | "Parameter"
  | "Maths"
  | "Vector"
  | "UV"
  | "Noise"
  | "Distance field"
  | "Color"
  | "Texture"
  | "Function"
  | "Output";

/** The inputs of one node that say "any" share the widest type among them, and an output that says so has it too. */
export type PortType = ValueType | "any";

/** What the surface itself gives an input that has no link and no value. */
export interface Implicit {
  readonly label: string;
  readonly type: ValueType;
  readonly glsl: string;
}

export type InputSpec = { readonly type: PortType } & (
  | { readonly default: Json; readonly implicit?: undefined }
  | { readonly default?: undefined; readonly implicit: Implicit }
);

/** `pick` is the channels of the node's result that it gives. */
export type OutputSpec = readonly [type: PortType, pick?: string];

/** One row of the table from which the search, the type check, the GLSL and the text language all come. */
export interface NodeKind {
  readonly name: string;
  readonly title: string;
  readonly family: Family;
  readonly hint: string;
  readonly keywords?: string;
  readonly inputs: Readonly<Record<string, InputSpec>>;
  /** Unlike an input's value, a setting may change the program. */
  readonly settings: Fields;
  /** Of `glsl`. */
  readonly type: PortType;
  /** One expression, in which `$name` is an input or a setting, and `$T` is the type that "any" stands for. */
  readonly glsl: string;
  readonly outputs: Readonly<Record<string, OutputSpec>>;
  /** It has no meaning at a vertex. */
  readonly perPixel?: boolean;
  readonly onlyIn?: "shader" | "function";
  /** What its settings change of it. */
  shape?(settings: JsonObject): Partial<NodeKind>;
  /** What is wrong with it, given the type that "any" stands for. */
  check?(settings: JsonObject, type: ValueType): string | undefined;
}

export const ONLY_OUTPUT = "value";

type Row = Pick<NodeKind, "hint"> & Partial<Omit<NodeKind, "name" | "family">>;

export function kindsOf(family: Family, rows: Record<string, Row>): NodeKind[] {
  return Object.entries(rows).map(([name, { type = "any", ...row }]) => ({
    name,
    family,
    type,
    title: titleCase(name),
    inputs: {},
    settings: {},
    glsl: "",
    outputs: { [ONLY_OUTPUT]: [type] },
    ...row,
  }));
}

export const any = (value = 0): InputSpec => ({ type: "any", default: value });
export const float = (value = 0): InputSpec => ({ type: "float", default: value });
export const vec2 = (x = 0, y = x): InputSpec => ({ type: "vec2", default: [x, y] });
export const vec3 = (x = 0, y = x, z = x): InputSpec => ({ type: "vec3", default: [x, y, z] });
export const color = (value = "#ffffff"): InputSpec => ({ type: "vec3", default: value });

export const TEXTURE: InputSpec = { type: "texture", default: null };
export const UV: InputSpec = { type: "vec2", implicit: { label: "UV", type: "vec2", glsl: "gUv" } };
export const POSITION: InputSpec = {
  type: "vec3",
  implicit: { label: "position", type: "vec3", glsl: "gPosition" },
};
export const NORMAL: InputSpec = {
  type: "vec3",
  implicit: { label: "normal", type: "vec3", glsl: "gNormal()" },
};

/** The outputs of a node whose result is a colour with alpha. */
export const CHANNELS: Record<string, OutputSpec> = {
  rgb: ["vec3", "rgb"],
  r: ["float", "r"],
  g: ["float", "g"],
  b: ["float", "b"],
  a: ["float", "a"],
};
