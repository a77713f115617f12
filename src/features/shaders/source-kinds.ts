// The nodes that values start from.
import { type Field, field } from "../../document/index.ts";
import { CHANNELS, color, float, kindsOf, NORMAL, type NodeKind } from "./node-kind.ts";
import { COLOR, fieldLike, TEXTURE_FILE } from "./value-types.ts";

const INPUTS = kindsOf("Input", {
  uv: {
    title: "UV",
    hint: "Texture coordinates: once over each face, or in metres so that a pattern keeps its size",
    keywords: "texcoord coordinates",
    type: "vec4",
    glsl: "vec4(gUv, gMetres)",
    outputs: { value: ["vec2", "xy"], metres: ["vec2", "zw"] },
  },
  position: { hint: "Where the surface is in the world, in metres", type: "vec3", glsl: "gPosition" },
  localPosition: {
    hint: "Where the surface is in its own mesh, so a pattern moves with it",
    keywords: "object",
    type: "vec3",
    glsl: "gLocal",
  },
  normal: { hint: "The way that the surface faces, in the world", type: "vec3", glsl: "gNormal()" },
  viewDirection: { hint: "From the surface towards the camera", type: "vec3", glsl: "gView()" },
  cameraPosition: { hint: "Where the camera is in the world", type: "vec3", glsl: "cameraPosition" },
  time: {
    hint: "The seconds for which the scene has run. It is 0 at rest",
    type: "float",
    glsl: "graphTime",
  },
  vertexColor: {
    hint: "The mesh's vertex colors, or those painted on it. White where there are none",
    keywords: "colour paint",
    type: "vec4",
    glsl: "gColor",
    outputs: CHANNELS,
  },
  sceneDepth: {
    hint: "Metres from the camera to the solid scene behind this pixel",
    type: "float",
    glsl: "sceneDepth()",
    perPixel: true,
  },
  depthGap: {
    hint: "Metres from the surface to the solid scene behind it: along the view, or straight below the surface",
    keywords: "foam shore fade scene",
    type: "vec2",
    glsl: "surfaceGap() * vec2(1.0, abs(dot(gNormal(), gView())))",
    outputs: { value: ["float", "x"], below: ["float", "y"] },
    perPixel: true,
  },
  frontFacing: {
    hint: "1 on the front of a face, and 0 on its back",
    type: "float",
    glsl: "float(gl_FrontFacing)",
    perPixel: true,
  },
  fresnel: {
    hint: "0 where the surface faces the camera, rising to 1 at a glancing angle",
    keywords: "rim edge",
    inputs: { power: float(3), normal: NORMAL },
    type: "float",
    glsl: "gPower(1.0 - saturate(dot($normal, gView())), $power)",
  },
});

const CONSTANTS = kindsOf("Constant", {
  float: { hint: "A number", keywords: "scalar", inputs: { value: float() }, type: "float", glsl: "$value" },
  color: {
    hint: "A color",
    keywords: "rgb colour",
    inputs: { value: color() },
    type: "vec3",
    glsl: "$value",
  },
  vec2: {
    title: "Vector 2",
    hint: "Two numbers as one vector",
    keywords: "combine append",
    inputs: { x: float(), y: float() },
    type: "vec2",
    glsl: "vec2($x, $y)",
  },
  vec3: {
    title: "Vector 3",
    hint: "Three numbers as one vector",
    keywords: "combine append",
    inputs: { x: float(), y: float(), z: float() },
    type: "vec3",
    glsl: "vec3($x, $y, $z)",
  },
  vec4: {
    title: "Vector 4",
    hint: "Four numbers as one vector",
    keywords: "combine append",
    inputs: { x: float(), y: float(), z: float(), w: float() },
    type: "vec4",
    glsl: "vec4($x, $y, $z, $w)",
  },
});

const category = "In a material";
const RANGE = {
  min: field.number({ category, step: 0.01, tooltip: "With a larger Max, the row has a slider" }),
  max: field.number({ category, step: 0.01 }),
};

function parameter(
  title: string,
  type: NodeKind["type"],
  value: Field,
): Partial<NodeKind> & { hint: string } {
  return {
    title: `${title} Parameter`,
    hint: `A ${title.toLowerCase()} that each material sets for itself. Its row has the node's name`,
    keywords: "uniform",
    type,
    onlyIn: "shader",
    settings: {
      value: { ...value, label: "Default" },
      ...(type === "float" && RANGE),
      tooltip: field.string({ category }),
    },
  };
}

const PARAMETERS = kindsOf("Parameter", {
  floatParam: parameter("Float", "float", fieldLike(0)),
  colorParam: parameter("Color", "vec3", COLOR),
  vec2Param: parameter("Vector 2", "vec2", fieldLike([0, 0])),
  vec3Param: parameter("Vector 3", "vec3", fieldLike([0, 0, 0])),
  textureParam: parameter("Texture", "texture", TEXTURE_FILE),
});

export const SOURCE_KINDS = [...INPUTS, ...CONSTANTS, ...PARAMETERS];
