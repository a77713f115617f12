import { field } from "../../document/index.ts";
import { any, kindsOf, NORMAL, type NodeKind, vec3 } from "./node-kind.ts";
import { NUMERIC_TYPES, widthOf } from "./value-types.ts";

type Row = Partial<NodeKind> & { hint: string };

const ofOne = (hint: string, glsl: string, more?: Partial<NodeKind>): Row => ({
  hint,
  glsl,
  inputs: { x: any() },
  ...more,
});
const ofTwo = (hint: string, glsl: string, b: number, more?: Partial<NodeKind>): Row => ({
  hint,
  glsl,
  inputs: { a: any(), b: any(b) },
  ...more,
});

const MATHS = kindsOf("Maths", {
  add: ofTwo("A + B", "$a + $b", 0, { keywords: "+ plus" }),
  subtract: ofTwo("A − B", "$a - $b", 0, { keywords: "- minus" }),
  multiply: ofTwo("A × B", "$a * $b", 1, { keywords: "* times scale" }),
  divide: ofTwo("A ÷ B", "$a / $b", 1, { keywords: "/" }),
  mix: {
    hint: "A where the amount is 0, and B where it is 1",
    keywords: "lerp blend interpolate",
    inputs: { a: any(), b: any(1), amount: any(0.5) },
    glsl: "mix($a, $b, $amount)",
  },
  step: {
    hint: "0 below the edge, and 1 from there on",
    keywords: "threshold if compare",
    inputs: { edge: any(0.5), x: any() },
    glsl: "step($edge, $x)",
  },
  smoothstep: {
    hint: "Eases from 0 to 1 as X goes from one edge to the other, either way round",
    inputs: { from: any(), to: any(1), x: any(0.5) },
    glsl: "smoothstep($T(0.0), $T(1.0), ($x - $from) / ($to - $from + 1e-9))",
  },
  remap: {
    hint: "Takes X from one range to another",
    keywords: "map range",
    inputs: { x: any(), fromLow: any(), fromHigh: any(1), toLow: any(), toHigh: any(1) },
    glsl: "mix($toLow, $toHigh, ($x - $fromLow) / ($fromHigh - $fromLow + 1e-9))",
  },
  clamp: {
    hint: "Keeps X within a range",
    inputs: { x: any(), low: any(), high: any(1) },
    glsl: "min(max($x, $low), $high)",
  },
  saturate: ofOne("Keeps X between 0 and 1", "saturate($x)"),
  oneMinus: ofOne("1 − X", "1.0 - $x", { keywords: "invert 1-x" }),
  negate: ofOne("−X", "-$x"),
  min: ofTwo("The smaller of A and B", "min($a, $b)", 1),
  max: ofTwo("The larger of A and B", "max($a, $b)", 0),
  abs: ofOne("X without its sign", "abs($x)"),
  sign: ofOne("−1, 0 or 1", "sign($x)"),
  floor: ofOne("Rounds down", "floor($x)"),
  ceil: ofOne("Rounds up", "ceil($x)"),
  round: ofOne("Rounds to the nearest whole number", "floor($x + 0.5)"),
  fract: ofOne("What is left after rounding down", "fract($x)", { keywords: "frac repeat" }),
  mod: ofTwo("What is left of A after dividing by B", "mod($a, $b)", 1, { keywords: "remainder" }),
  pow: ofTwo("A to the power B. A negative A counts as 0", "pow(max($a, 1e-9), $b)", 2, { title: "Power" }),
  sqrt: ofOne("The square root. A negative X counts as 0", "sqrt(max($x, 0.0))", { title: "Square Root" }),
  exp: ofOne("e to the power X", "exp($x)"),
  log: ofOne("The natural logarithm", "log(max($x, 1e-9))"),
  sin: ofOne("The sine of X radians", "sin($x)", { title: "Sine", keywords: "wave" }),
  cos: ofOne("The cosine of X radians", "cos($x)", { title: "Cosine" }),
  tan: ofOne("The tangent of X radians", "tan($x)", { title: "Tangent" }),
  atan2: {
    title: "Arctangent",
    hint: "The angle of a point, in radians",
    inputs: { y: any(), x: any(1) },
    glsl: "atan($y, $x)",
  },
  fwidth: ofOne("How much X changes from one pixel to the next", "fwidth($x)", {
    title: "Change per Pixel",
    keywords: "ddx ddy derivative",
    perPixel: true,
  }),
});

export const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4})$/;

const VECTORS = kindsOf("Vector", {
  split: ofOne("The channels of a vector or a color. Those that it lacks are 0", "gWiden($x)", {
    keywords: "separate break components",
    type: "vec4",
    outputs: { x: ["float", "x"], y: ["float", "y"], z: ["float", "z"], w: ["float", "w"] },
  }),
  swizzle: ofOne("Some channels of a vector, in any order, such as xz or bgr", "gWiden($x).$channels", {
    keywords: "mask components",
    settings: { channels: field.string({ default: "xy" }) },
    shape({ channels }) {
      const type = NUMERIC_TYPES[String(channels).length - 1] ?? "float";
      return { type, outputs: { value: [type] } };
    },
    check({ channels }, type) {
      if (!SWIZZLE.test(String(channels)))
        return "Channels must be one to four of x, y, z and w, or of r, g, b and a.";
      const lacking = [...String(channels)].find((name) => "xyzwrgba".indexOf(name) % 4 >= widthOf(type));
      return lacking && type !== "float" ? `A ${type} has no channel ${lacking}.` : undefined;
    },
  }),
  length: ofOne("The length of a vector", "length($x)", { type: "float" }),
  distance: ofTwo("The distance between two points", "distance($a, $b)", 0, { type: "float" }),
  dot: ofTwo("The dot product", "dot($a, $b)", 1, { type: "float", title: "Dot Product" }),
  cross: {
    title: "Cross Product",
    hint: "A vector at right angles to two others",
    inputs: { a: vec3(1, 0, 0), b: vec3(0, 1, 0) },
    type: "vec3",
    glsl: "cross($a, $b)",
  },
  normalize: ofOne("The same direction, with a length of 1", "$x / max(length($x), 1e-9)"),
  reflect: {
    hint: "A direction after it bounces off a surface",
    inputs: { direction: vec3(0, -1, 0), normal: NORMAL },
    type: "vec3",
    glsl: "reflect($direction, $normal)",
  },
  reroute: ofOne("Passes a value on, to tidy a wire or to name it", "$x"),
});

export const MATHS_KINDS = [...MATHS, ...VECTORS];
