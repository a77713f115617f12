import { type Field, field, fitsField, isAssetReference, isList, type Json } from "../../document/index.ts";

export const NUMERIC_TYPES = ["float", "vec2", "vec3", "vec4"] as const;
export type ValueType = (typeof NUMERIC_TYPES)[number] | "texture";

const STEP = { step: 0.01 };
export const COLOR = field.color();
export const TEXTURE_FILE = field.asset({ type: "Texture" });

const FIELDS: Record<ValueType, Field> = {
  float: field.number(STEP),
  vec2: field.vec2(STEP),
  vec3: field.vec3(STEP),
  vec4: field.rect({ ...STEP, itemNames: ["X", "Y", "Z", "W"] }),
  texture: TEXTURE_FILE,
};

export function widthOf(type: ValueType): number {
  return (NUMERIC_TYPES as readonly string[]).indexOf(type) + 1;
}

/** Undefined for what is no constant of a shader. A colour is a vec3. */
export function typeOfConstant(value: Json | undefined): ValueType | undefined {
  if (typeof value === "number") return "float";
  if (value === null || isAssetReference(value)) return "texture";
  if (fitsField(COLOR, value)) return "vec3";
  const isVector = isList(value) && value.length > 1 && value.every((item) => typeof item === "number");
  return isVector ? NUMERIC_TYPES[value.length - 1] : undefined;
}

/** The field that edits a constant of this form, and has it as its default. */
export function fieldLike(value: Json): Field {
  const spec = typeof value === "string" ? COLOR : FIELDS[typeOfConstant(value) ?? "float"];
  return { ...spec, default: value };
}

/** A float spreads over any vector, and a vec4 drops its alpha to be a vec3. */
export function fitsType(given: ValueType, wanted: ValueType): boolean {
  return (
    given === wanted || (given === "float" && wanted !== "texture") || (given === "vec4" && wanted === "vec3")
  );
}

export function remedyFor(given: ValueType, wanted: ValueType): string {
  if (given === "texture") return " Read it with Sample Texture first.";
  return wanted === "texture" ? "" : " Choose its channels with Split or Swizzle.";
}

export function castCode(code: string, given: ValueType, wanted: ValueType): string {
  return given === wanted ? code : `${wanted}(${code})`;
}
