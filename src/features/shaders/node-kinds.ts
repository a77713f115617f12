import { field, type Json, type JsonObject, own, readField } from "../../document/index.ts";
import type { GraphNode } from "../graph/schema.ts";
import { BLEND_MODES } from "./compiled-shader.ts";
import { MATHS_KINDS } from "./maths-kinds.ts";
import {
  any,
  color,
  float,
  type InputSpec,
  kindsOf,
  NORMAL,
  type NodeKind,
  TEXTURE,
  vec2,
  vec3,
} from "./node-kind.ts";
import { PATTERN_KINDS } from "./pattern-kinds.ts";
import { SOURCE_KINDS } from "./source-kinds.ts";
import type { ValueType } from "./value-types.ts";

const FUNCTION_INPUTS = {
  float: float(),
  vec2: vec2(),
  vec3: vec3(),
  vec4: { type: "vec4", default: [0, 0, 0, 0] },
  color: color(),
  texture: TEXTURE,
} satisfies Record<string, InputSpec>;

type InputType = keyof typeof FUNCTION_INPUTS;

/** The output of a call that the text means when it names none. */
export const USUAL_RESULT = "result";

const FUNCTIONS = kindsOf("Function", {
  input: {
    hint: "A value that the caller gives. Its port has the node's name",
    onlyIn: "function",
    inputs: { default: float() },
    settings: { type: field.enum({ values: Object.keys(FUNCTION_INPUTS) as [InputType] }) },
    glsl: "$default",
    shape(settings) {
      const spec = FUNCTION_INPUTS[settings.type as InputType];
      const type = spec.type as ValueType;
      return { inputs: { default: spec }, type, outputs: { value: [type] } };
    },
  },
  output: {
    hint: "A value that the caller gets. Its port has the node's name",
    onlyIn: "function",
    inputs: { value: any() },
    outputs: {},
  },
  call: {
    hint: "Runs a shader function",
    settings: { function: field.asset({ type: "ShaderFunction", category: "File" }) },
    outputs: {},
  },
});

const OUTPUTS = kindsOf("Output", {
  surface: {
    hint: "What is drawn. Normal and Offset are in the world, and Offset moves each vertex by that many metres",
    keywords: "lit unlit material result",
    onlyIn: "shader",
    inputs: {
      color: color("#cccccc"),
      roughness: float(0.8),
      metalness: float(),
      normal: NORMAL,
      emission: color("#000000"),
      alpha: float(1),
      cutoff: float(0.5),
      offset: { type: "vec3", implicit: { label: "none", type: "vec3", glsl: "vec3(0.0)" } },
    },
    settings: {
      lighting: field.enum({ values: ["lit", "unlit"] }),
      blend: field.enum({
        values: BLEND_MODES,
        tooltip: "Cutout leaves holes where Alpha is below Cutoff. Blend and Add cast no shadow",
      }),
      sides: field.enum({ values: ["front", "both"] }),
    },
    outputs: {},
  },
});

export const NODE_KINDS: ReadonlyMap<string, NodeKind> = new Map(
  [...SOURCE_KINDS, ...MATHS_KINDS, ...PATTERN_KINDS, ...FUNCTIONS, ...OUTPUTS].map((kind) => [
    kind.name,
    kind,
  ]),
);

/** With the default for any that is missing or does not fit. */
export function settingsOf({ settings }: NodeKind, { values }: GraphNode): JsonObject {
  const entries = Object.entries(settings).map(([name, spec]): [string, Json] => [
    name,
    readField(spec, own(values, name)),
  ]);
  return Object.fromEntries(entries);
}

/** The inputs of the surface that count, given its settings. */
export function usedOfSurface({ lighting, blend }: JsonObject): string[] {
  return [
    "color",
    ...(lighting === "lit" ? ["roughness", "metalness", "normal", "emission"] : []),
    ...(blend === "opaque" ? [] : ["alpha"]),
    ...(blend === "cutout" ? ["cutoff"] : []),
    "offset",
  ];
}
