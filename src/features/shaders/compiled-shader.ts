// What the compiler gives, and all that a game knows of a shader. It is plain data.
import {
  type AssetReference,
  type Field,
  fitsField,
  type Json,
  type JsonObject,
  own,
  srgbChannels,
} from "../../document/index.ts";

export const BLEND_MODES = ["opaque", "cutout", "blend", "add"] as const;

export interface ShaderParameter {
  readonly name: string;
  /** Its row in a material, with the shader's own value as the default. */
  readonly field: Field;
  /** Where its numbers start among the values. A texture has none. */
  readonly slot?: number;
}

export interface ShaderTexture {
  readonly file: AssetReference | null;
  /** The parameter that may give another file. */
  readonly parameter?: string | undefined;
  readonly holds: "color" | "data" | "normal";
}

/** What comes before a stage's `main`, and what goes into it. */
export interface StageCode {
  readonly head: string;
  readonly body: string;
}

/** The nearest plain value to an output: a constant, or a parameter with its default. */
export interface PlainValue {
  readonly value: Json;
  readonly parameter?: string | undefined;
}

/** No number of the graph is in it, so changing one never makes a new program. */
export interface ShaderProgram {
  readonly vertex: StageCode;
  readonly fragment: StageCode;
  readonly isLit: boolean;
  readonly blend: (typeof BLEND_MODES)[number];
  readonly isTwoSided: boolean;
  readonly usesTime: boolean;
  readonly usesSceneDepth: boolean;
  /** True if its outline or its holes follow the time. */
  readonly hasMovingShadow: boolean;
}

export interface CompiledShader {
  readonly program: ShaderProgram;
  /** The uniform `graphValues`, as a whole number of vec4s. */
  readonly values: readonly number[];
  readonly parameters: readonly ShaderParameter[];
  /** The uniforms `graphTexture0` and so on. */
  readonly textures: readonly ShaderTexture[];
  /** By the names of a Material's fields, for where the shader can't go. A build leaves it out. */
  readonly plain?: Readonly<Record<string, PlainValue>>;
}

function linear(channel: number): number {
  return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
}

/** A number, a vector or a colour, as the shader gets it. */
export function numbersOf(value: Json): readonly number[] {
  if (typeof value === "string") return srgbChannels(value).map(linear);
  return typeof value === "number" ? [value] : (value as readonly number[]);
}

/** A material's value for a parameter. Undefined if it has none, or one that no longer fits. */
export function givenValue(
  { parameters }: CompiledShader,
  given: JsonObject,
  name: string | undefined,
): Json | undefined {
  const parameter = parameters.find((one) => one.name === name);
  const value = parameter && own(given, parameter.name);
  return parameter && value !== null && fitsField(parameter.field, value) ? value : undefined;
}
