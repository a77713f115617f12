// Wraps a graph's statements so that they fit into three's own shaders.
import { UV_SPAN_ATTRIBUTE } from "../../scene/index.ts";
import type { StageCode } from "./compiled-shader.ts";
import { libraryFor, mentions } from "./glsl-library.ts";

/** Three has not worked out a normal in an unlit or a shadow pass, so every pass does it here alike. */
const FACING = /* glsl */ `vec3 facing = normal;
#ifdef USE_SKINNING
mat4 bones = skinWeight.x * boneMatX + skinWeight.y * boneMatY + skinWeight.z * boneMatZ + skinWeight.w * boneMatW;
facing = mat3(bindMatrixInverse * bones * bindMatrix) * facing;
#endif
mat3 turn = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
gFacing = normalize(turn * facing) * (determinant(basis) < 0.0 ? -1.0 : 1.0);`;

const VARYINGS: Record<string, string> = {
  // A shape's coordinates run up its faces, and an image's run down.
  gUv: `gUv = ${UV_SPAN_ATTRIBUTE}.x < 0.5 ? uv : vec2(uv.x, 1.0 - uv.y);`,
  gMetres: "gMetres = inMetres(uv, placement);",
  gPosition: "gPosition = (placement * vec4(transformed, 1.0)).xyz;",
  gLocal: "gLocal = transformed;",
  gFacing: FACING,
  gColor: "gColor = color;\n#ifdef PAINT_TINT\ngColor.rgb *= paintTint;\n#endif",
};

const PLACEMENT = /* glsl */ `mat4 placement = modelMatrix;
#ifdef USE_INSTANCING
placement *= instanceMatrix;
#endif
mat3 basis = mat3(placement);`;

const MOVE = /* glsl */ `vec3 offset = graphOffset();
gPosition += offset;
if (determinant(basis) != 0.0) transformed += inverse(basis) * offset;`;

const SURFACE = /* glsl */ `struct GraphSurface { vec3 color; float roughness; float metalness; vec3 normal; vec3 emission; float alpha; float cutoff; };`;

function block(lines: readonly string[]): string {
  return `{\n${lines.map((line) => `  ${line}\n`).join("")}}`;
}

/** `outputs` has the code of each member of the surface that is set. */
export function fragmentCode(
  uniforms: string,
  lines: readonly string[],
  outputs: ReadonlyMap<string, string>,
): StageCode {
  const members = [...outputs].map(([name, code]) => `surface.${name} = ${code};`);
  const main = `GraphSurface graphSurface() ${block([...lines, "GraphSurface surface;", ...members, "return surface;"])}`;
  // Paint leaves the colour alone in a shader that reads the painted tint for itself.
  const defines = `#define GRAPH_FRAGMENT\n${mentions(main, "gColor") ? "#define READS_TINT\n" : ""}`;
  const body = [
    "GraphSurface graph = graphSurface();",
    `diffuseColor = vec4(max(graph.color, 0.0), ${outputs.has("alpha") ? "saturate(graph.alpha)" : "1.0"});`,
    ...(outputs.has("cutoff") ? ["if (graph.alpha < graph.cutoff) discard;"] : []),
  ];
  return { head: `${defines}${uniforms}${libraryFor(main)}${SURFACE}\n${main}`, body: body.join("\n") };
}

/** It gives the varyings that the fragment's code uses. `offset` is undefined if no vertex moves. */
export function vertexCode(
  uniforms: string,
  lines: readonly string[],
  offset: string | undefined,
  fragment: StageCode,
): StageCode {
  const main = offset === undefined ? "" : `vec3 graphOffset() ${block([...lines, `return ${offset};`])}`;
  const move = offset === undefined ? "" : MOVE;
  const wanted = libraryFor(main + move) + fragment.head;
  const settings = Object.entries(VARYINGS).flatMap(([name, code]) => (mentions(wanted, name) ? code : []));
  const body = `{\n${[PLACEMENT, ...settings, move].join("\n")}\n}`;
  const color = mentions(body, "gColor") ? "attribute vec4 color;\n" : "";
  return { head: `${color}${main && uniforms}${libraryFor(`${main}\n${body}`)}${main}`, body };
}
