// Changes three's own shaders so that textures tile by the metre. Shapes of all sizes are instances of one unit
// mesh, so their lengths can only come from the instance's matrix.
import { ShaderChunk, type WebGLProgramParametersWithUniforms } from "three";
import { UV_SPAN_ATTRIBUTE, UV_SPANS } from "../../scene/index.ts";

/** Three's names for its texture slots, and the chunk that samples each. */
const CHUNKS = {
  map: "map_fragment",
  normalMap: "normal_fragment_maps",
  roughnessMap: "roughnessmap_fragment",
  metalnessMap: "metalnessmap_fragment",
  emissiveMap: "emissivemap_fragment",
  aoMap: "aomap_fragment",
} as const;

export type MapName = keyof typeof CHUNKS;

export const METRE_FUNCTIONS = /* glsl */ `
  attribute vec2 ${UV_SPAN_ATTRIBUTE};

  float ellipsePerimeter(float width, float height) {
    vec2 radius = vec2(width, height) * 0.5;
    return 3.14159265 * (3.0 * (radius.x + radius.y) - sqrt((3.0 * radius.x + radius.y) * (radius.x + 3.0 * radius.y)));
  }

  float spanOf(float code, vec3 size) {
    int span = int(code + 0.5);
    if (span == ${UV_SPANS.girth}) return ellipsePerimeter(size.x, size.z);
    if (span == ${UV_SPANS.meridian}) return ellipsePerimeter((size.x + size.z) * 0.5, size.y) * 0.5;
    return span == ${UV_SPANS.x} ? size.x : span == ${UV_SPANS.y} ? size.y : size.z;
  }

  vec2 inMetres(vec2 shares, mat4 placement) {
    if (${UV_SPAN_ATTRIBUTE}.x < 0.5) return shares;
    vec3 size = vec3(length(placement[0].xyz), length(placement[1].xyz), length(placement[2].xyz));
    return vec2(shares.x * spanOf(${UV_SPAN_ATTRIBUTE}.x, size), (1.0 - shares.y) * spanOf(${UV_SPAN_ATTRIBUTE}.y, size));
  }
`;

// In the inner block, three's own code reads our "uv" in place of the attribute.
const METRE_UVS = /* glsl */ `
  mat4 placement = modelMatrix;
  #ifdef USE_INSTANCING
    placement *= instanceMatrix;
  #endif
  vec2 metreUv = inMetres(uv, placement);
  {
    vec2 uv = metreUv;
    #include <uv_vertex>
  }
`;

const WORLD_VARYINGS = "varying vec3 vWorldPoint;\nvarying vec3 vWorldFacing;";

const WORLD_VALUES = /* glsl */ `
  vWorldPoint = (placement * vec4(position, 1.0)).xyz;
  vWorldFacing = normalize(transpose(inverse(mat3(placement))) * normal);
`;

const TRIPLANAR_FUNCTIONS = /* glsl */ `
  vec3 planeWeights() {
    vec3 weights = pow(abs(normalize(vWorldFacing)) + 1e-4, vec3(8.0));
    return weights / (weights.x + weights.y + weights.z);
  }

  // The directions of across and down, so that an image is upright and unmirrored from outside.
  mat2x3 planeAxes(int axis) {
    float side = vWorldFacing[axis] < 0.0 ? -1.0 : 1.0;
    if (axis == 0) return mat2x3(0.0, 0.0, -side, 0.0, -1.0, 0.0);
    return axis == 1 ? mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, side) : mat2x3(side, 0.0, 0.0, 0.0, -1.0, 0.0);
  }

  vec4 onPlane(sampler2D image, mat3 transform, int axis) {
    return planeWeights()[axis] * texture2D(image, (transform * vec3(vWorldPoint * planeAxes(axis), 1.0)).xy);
  }

  vec4 triplanar(sampler2D image, mat3 transform) {
    return onPlane(image, transform, 0) + onPlane(image, transform, 1) + onPlane(image, transform, 2);
  }

  vec3 planeBump(sampler2D image, mat3 transform, int axis) {
    vec2 tilt = onPlane(image, transform, axis).xy * 2.0 - planeWeights()[axis];
    mat2 rows = transpose(mat2(transform));
    return planeAxes(axis) * (tilt.x * normalize(rows[0]) - tilt.y * normalize(rows[1]));
  }
`;

const TRIPLANAR_NORMAL = /* glsl */ `
  vec3 bump = planeBump(normalMap, normalMapTransform, 0) + planeBump(normalMap, normalMapTransform, 1)
    + planeBump(normalMap, normalMapTransform, 2);
  normal = normalize(normal + mat3(viewMatrix) * bump * normalScale.x * faceDirection);
`;

function projected(name: MapName): string {
  if (name === "normalMap") return TRIPLANAR_NORMAL;
  return ShaderChunk[CHUNKS[name]].replace(/texture2D\([^)]*\)/, `triplanar(${name}, ${name}Transform)`);
}

/** `triplanar` names the slots that are projected. Each must hold a texture. */
export function tileByTheMetre(
  shader: WebGLProgramParametersWithUniforms,
  triplanar: readonly MapName[],
): void {
  const projects = triplanar.length > 0;
  shader.vertexShader = [METRE_FUNCTIONS, projects ? WORLD_VARYINGS : "", shader.vertexShader]
    .join("\n")
    .replace("#include <uv_vertex>", METRE_UVS + (projects ? WORLD_VALUES : ""));
  if (!projects) return;
  const transforms = triplanar.map((name) => `uniform mat3 ${name}Transform;`);
  shader.fragmentShader = [WORLD_VARYINGS, ...transforms, TRIPLANAR_FUNCTIONS, shader.fragmentShader].join(
    "\n",
  );
  for (const name of triplanar)
    shader.fragmentShader = shader.fragmentShader.replace(`#include <${CHUNKS[name]}>`, projected(name));
}

/** Gives each face of a shape one whole image, the right way up. Other meshes keep their own coordinates. */
export function stretchOverFaces(shader: WebGLProgramParametersWithUniforms): void {
  shader.vertexShader = `attribute vec2 ${UV_SPAN_ATTRIBUTE};\n${shader.vertexShader}`.replace(
    "#include <uv_vertex>",
    `vec2 faceUv = ${UV_SPAN_ATTRIBUTE}.x < 0.5 ? uv : vec2(uv.x, 1.0 - uv.y);\n{\nvec2 uv = faceUv;\n$&\n}`,
  );
}
