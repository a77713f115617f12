// The nodes that make and colour patterns.
import { field } from "../../document/index.ts";
import {
  CHANNELS,
  color,
  float,
  type InputSpec,
  kindsOf,
  NORMAL,
  POSITION,
  TEXTURE,
  UV,
  vec2,
  vec3,
} from "./node-kind.ts";

const COORDINATES = kindsOf("UV", {
  tile: {
    hint: "Repeats and shifts coordinates",
    keywords: "tiling offset scale",
    inputs: { uv: UV, repeat: vec2(2), offset: vec2() },
    type: "vec2",
    glsl: "$uv * $repeat + $offset",
  },
  scroll: {
    hint: "Moves coordinates with the time",
    keywords: "panner flow",
    inputs: { uv: UV, speed: vec2(0.1, 0) },
    type: "vec2",
    glsl: "$uv + $speed * graphTime",
  },
  rotate: {
    hint: "Turns coordinates about a centre",
    inputs: { uv: UV, degrees: float(45), centre: vec2(0.5) },
    type: "vec2",
    glsl: "gTurn($uv - $centre, radians($degrees)) + $centre",
  },
  polar: {
    hint: "The distance from a centre as X, and the share of a turn about it as Y",
    keywords: "radial",
    inputs: { uv: UV, centre: vec2(0.5) },
    type: "vec2",
    glsl: "gPolar($uv - $centre)",
  },
});

/** Noise takes a point of any dimension, and the world's position if it is given none. */
const POINT: InputSpec = { ...POSITION, type: "any" };

const NOISE = kindsOf("Noise", {
  noise: {
    hint: "Smooth noise from 0 to 1",
    keywords: "perlin gradient simplex",
    inputs: { point: POINT, scale: float(4) },
    type: "float",
    glsl: "gNoise(gWiden($point).xyz * $scale)",
  },
  fractalNoise: {
    hint: "Up to 8 layers of noise, each twice as fine, from 0 to 1",
    keywords: "fbm clouds",
    inputs: { point: POINT, scale: float(3), layers: float(4), gain: float(0.5) },
    type: "float",
    glsl: "gFractal(gWiden($point).xyz * $scale, $layers, $gain)",
  },
  cells: {
    hint: "The distance to the nearest of scattered points, to its cell's edge, and a random number for each cell",
    keywords: "voronoi worley",
    inputs: { point: POINT, scale: float(4), jitter: float(1) },
    type: "vec3",
    glsl: "gCells(gWiden($point).xyz * $scale, $jitter)",
    outputs: { value: ["float", "x"], edge: ["float", "y"], cell: ["float", "z"] },
  },
  random: {
    hint: "A number from 0 to 1 for each cell of a grid",
    keywords: "white hash",
    inputs: { point: POINT, scale: float(8) },
    type: "float",
    glsl: "gHash(floor(gWiden($point).xyz * $scale + 1e-3)).x",
  },
  checker: {
    hint: "Squares of 0 and 1",
    inputs: { uv: UV, scale: float(4) },
    type: "float",
    glsl: "mod(dot(floor($uv * $scale), vec2(1.0)), 2.0)",
  },
});

const PAIR = { a: float(), b: float(), smoothing: float() };
const distance = { type: "float", keywords: "sdf shape" } as const;

const DISTANCES = kindsOf("Distance field", {
  circle: {
    ...distance,
    hint: "The distance to a circle, negative inside",
    inputs: { uv: UV, centre: vec2(0.5), radius: float(0.3) },
    glsl: "distance($uv, $centre) - $radius",
  },
  box: {
    ...distance,
    hint: "The distance to a rectangle, negative inside",
    inputs: { uv: UV, centre: vec2(0.5), size: vec2(0.5), rounding: float() },
    glsl: "gBox($uv - $centre, $size * 0.5 - $rounding) - $rounding",
  },
  segment: {
    ...distance,
    hint: "The distance to a line with round ends",
    inputs: { uv: UV, start: vec2(0.2), end: vec2(0.8), radius: float(0.05) },
    glsl: "gSegment($uv - $start, $end - $start) - $radius",
  },
  sphere: {
    ...distance,
    hint: "The distance to a ball in the world",
    inputs: { point: POSITION, centre: vec3(), radius: float(0.5) },
    glsl: "distance($point, $centre) - $radius",
  },
  union: { ...distance, hint: "Joins two shapes", inputs: PAIR, glsl: "gSmoothMin($a, $b, $smoothing)" },
  intersection: {
    ...distance,
    hint: "What two shapes share",
    inputs: PAIR,
    glsl: "-gSmoothMin(-$a, -$b, $smoothing)",
  },
  difference: {
    ...distance,
    hint: "Cuts the shape B out of A",
    inputs: PAIR,
    glsl: "-gSmoothMin(-$a, $b, $smoothing)",
  },
  outline: {
    ...distance,
    hint: "A band along a shape's edge",
    inputs: { distance: float(), width: float(0.05) },
    glsl: "abs($distance) - $width * 0.5",
  },
  fill: {
    ...distance,
    hint: "1 inside a shape, and 0 outside",
    inputs: { distance: float(), softness: float(0.01) },
    glsl: "smoothstep(0.0, 1.0, 0.5 - $distance / max($softness, 1e-6))",
  },
});

const shade = { type: "vec3", keywords: "color" } as const;
const LAYERS = { base: color("#808080"), top: color("#808080"), amount: float(1) };

const COLOURS = kindsOf("Color", {
  ramp: {
    ...shade,
    title: "Color Ramp",
    hint: "Runs through three colors as X goes from 0 to 1",
    keywords: "gradient",
    inputs: { x: float(0.5), low: color("#000000"), middle: color("#ff6a00"), high: color(), at: float(0.5) },
    glsl: "mix(mix($low, $middle, saturate($x / max($at, 1e-6))), $high, saturate(($x - $at) / max(1.0 - $at, 1e-6)))",
  },
  hsv: {
    ...shade,
    title: "From HSV",
    hint: "A color from its hue, saturation and value, each from 0 to 1",
    inputs: { hue: float(), saturation: float(1), value: float(1) },
    glsl: "gFromHsv(vec3($hue, $saturation, $value))",
  },
  toHsv: {
    ...shade,
    title: "To HSV",
    hint: "A color's hue, saturation and value",
    inputs: { color: color() },
    glsl: "gToHsv($color)",
    outputs: { hue: ["float", "x"], saturation: ["float", "y"], value: ["float", "z"] },
  },
  hueShift: {
    ...shade,
    hint: "Turns a color's hue by a share of the wheel",
    inputs: { color: color("#ff0000"), turn: float(0.5) },
    glsl: "gFromHsv(gToHsv($color) + vec3($turn, 0.0, 0.0))",
  },
  saturation: {
    ...shade,
    hint: "0 gives grey, and above 1 is more vivid",
    keywords: "desaturate",
    inputs: { color: color(), amount: float(0.5) },
    glsl: "max(mix(vec3(gLuminance($color)), $color, $amount), 0.0)",
  },
  contrast: {
    ...shade,
    hint: "Moves a color away from middle grey",
    inputs: { color: color(), amount: float(1.5) },
    glsl: "0.18 * pow(max($color, 1e-9) / 0.18, vec3($amount))",
  },
  luminance: {
    hint: "How bright a color looks",
    keywords: "grey gray",
    inputs: { color: color() },
    type: "float",
    glsl: "gLuminance($color)",
  },
  screen: {
    ...shade,
    hint: "Lightens the base by the top",
    inputs: LAYERS,
    glsl: "$base + (1.0 - $base) * $top * $amount",
  },
  overlay: {
    ...shade,
    hint: "Darkens the base's darks and lightens its lights by the top",
    inputs: LAYERS,
    glsl: "mix($base, mix(2.0 * $base * $top, 1.0 - 2.0 * (1.0 - $base) * (1.0 - $top), step(0.5, $base)), $amount)",
  },
});

const HOLDS = {
  holds: field.enum({ values: ["color", "data"], tooltip: "A color is read as sRGB, and data as it is" }),
};

const TEXTURES = kindsOf("Texture", {
  sample: {
    title: "Sample Texture",
    hint: "Reads an image at some coordinates",
    keywords: "image",
    inputs: { texture: TEXTURE, uv: UV },
    settings: HOLDS,
    type: "vec4",
    glsl: "texture2D($texture, $uv)",
    outputs: CHANNELS,
  },
  triplanar: {
    hint: "Projects an image along the world's three axes, so it needs no coordinates",
    inputs: { texture: TEXTURE, scale: float(1), sharpness: float(8), point: POSITION, normal: NORMAL },
    settings: HOLDS,
    type: "vec4",
    glsl: "gTriplanar($texture, $point * $scale, $normal, $sharpness)",
    outputs: CHANNELS,
  },
  normalMap: {
    hint: "Reads a normal map, with green up, and gives a normal in the world",
    inputs: { texture: TEXTURE, uv: UV, strength: float(1), normal: NORMAL },
    type: "vec3",
    glsl: "gNormalMap($texture, $uv, $strength, $normal)",
    perPixel: true,
  },
  bump: {
    hint: "The normal of a surface that is raised by Height times Strength, in metres",
    keywords: "normal from height",
    inputs: { height: float(), strength: float(0.05), normal: NORMAL },
    type: "vec3",
    glsl: "gBump($height * $strength, $normal)",
    perPixel: true,
  },
});

export const PATTERN_KINDS = [...COORDINATES, ...NOISE, ...DISTANCES, ...COLOURS, ...TEXTURES];
