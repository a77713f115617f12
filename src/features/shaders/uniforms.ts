import { type AssetReference, type Field, type Json, jsonEqual } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { TypedNode } from "./analysis.ts";
import { numbersOf, type PlainValue, type ShaderParameter, type ShaderTexture } from "./compiled-shader.ts";
import { typeOfConstant, type ValueType } from "./value-types.ts";

/** WebGL2 promises 224 vectors and 16 textures, and lights and shadows need their share. */
const MOST_NUMBERS = 512;
const MOST_TEXTURES = 8;

export interface Value {
  readonly type: ValueType;
  /** Empty for a texture, which gets a uniform where it is sampled. */
  readonly code: string;
  /** The constant or the parameter that it is. */
  readonly exact?: PlainValue | undefined;
  /** The first colour and the first colour texture that it is made from. */
  readonly color?: PlainValue | undefined;
  readonly image?: PlainValue | undefined;
}

function rowOf({ kind, settings: { value = null, min, max, tooltip } }: TypedNode): Field {
  const { label: _label, ...spec } = kind.settings.value as Field;
  const row = { ...spec, default: value, ...(tooltip !== "" && { tooltip: String(tooltip) }) };
  if (typeof min !== "number" || typeof max !== "number" || max <= min) return row;
  // A range that left out the default would make it a value that no material could be given.
  const range = { min: Math.min(min, value as number), max: Math.max(max, value as number) };
  return { ...row, ...range, slider: true, step: Number(((max - min) / 200).toPrecision(1)) };
}

/** Gives every number of a graph a place in one uniform, and every texture a sampler. */
export class Uniforms {
  readonly parameters: ShaderParameter[] = [];
  readonly textures: ShaderTexture[] = [];
  private readonly numbers: number[] = [];
  private readonly named = new Map<string, Value>();

  get values(): number[] {
    return [...this.numbers, 0, 0, 0, 0].slice(0, Math.max(Math.ceil(this.numbers.length / 4), 1) * 4);
  }

  get declarations(): string {
    const samplers = this.textures.map((_, index) => `uniform sampler2D graphTexture${index};\n`);
    return `uniform vec4 graphValues[${this.values.length / 4}];\n${samplers.join("")}`;
  }

  constant(value: Json, parameter?: string): Value {
    const type = typeOfConstant(value) as ValueType;
    const exact = { value, parameter };
    if (type === "texture") return { type, code: "", exact };
    const numbers = numbersOf(value);
    while ((this.numbers.length % 4) + numbers.length > 4) this.numbers.push(0);
    const slot = this.numbers.push(...numbers) - numbers.length;
    if (this.numbers.length > MOST_NUMBERS)
      throw new UserError(`A shader holds at most ${MOST_NUMBERS} numbers.`);
    const code = `graphValues[${slot >> 2}].${"xyzw".slice(slot % 4, (slot % 4) + numbers.length)}`;
    return { type, code, exact, color: typeof value === "string" ? exact : undefined };
  }

  parameter(typed: TypedNode): Value {
    const name = typed.node.id;
    const known = this.named.get(name);
    if (known) return known;
    const field = rowOf(typed);
    const value = this.constant(field.default, name);
    const slot = value.type !== "texture" && { slot: this.numbers.length - numbersOf(field.default).length };
    this.parameters.push({ name, field, ...slot });
    this.named.set(name, value);
    return value;
  }

  sampler({ exact }: Value, holds: ShaderTexture["holds"]): string {
    const texture = {
      file: (exact?.value ?? null) as AssetReference | null,
      parameter: exact?.parameter,
      holds,
    };
    const known = this.textures.findIndex((other) => jsonEqual(other, texture));
    const index = known >= 0 ? known : this.textures.push(texture) - 1;
    if (index >= MOST_TEXTURES) throw new UserError(`A shader reads at most ${MOST_TEXTURES} textures.`);
    return `graphTexture${index}`;
  }
}
