import { MeshStandardMaterial, type WebGLProgramParametersWithUniforms } from "three";
import { CREASE_ATTRIBUTE } from "../scene/index.ts";

const VARYINGS = "varying vec3 vGridPosition;\nvarying vec4 vGridEdges;";

const VERTEX = /* glsl */ `
  vec4 gridPosition = vec4(transformed, 1.0);
  #ifdef USE_INSTANCING
    gridPosition = instanceMatrix * gridPosition;
  #endif
  vGridPosition = (modelMatrix * gridPosition).xyz;
  // A geometry with no creases has one whole tile on each face, and the tile's sides are its edges.
  bool hasCreases = dot(${CREASE_ATTRIBUTE}, vec3(1.0)) > 0.5;
  vGridEdges = hasCreases ? vec4(${CREASE_ATTRIBUTE}, 1.0) : vec4(uv, 1.0 - uv);
`;

const FRAGMENT = /* glsl */ `
  vec3 gridNormal = (vec4(normal, 0.0) * viewMatrix).xyz;
  // The uneven weights keep a face at exactly 45 degrees from flickering between two projections.
  vec3 facing = abs(gridNormal) * vec3(1.0, 1.02, 1.01);
  vec3 alongX = dFdx(vGridPosition);
  vec3 alongY = dFdy(vGridPosition);
  vec3 perPixel = abs(alongX) + abs(alongY) + 1e-6;
  bool top = facing.y >= facing.x && facing.y >= facing.z;
  bool side = facing.x > facing.z;
  vec2 metres = top ? vGridPosition.xz : side ? vGridPosition.zy : vGridPosition.xy;
  vec2 pixel = top ? perPixel.xz : side ? perPixel.zy : perPixel.xy;

  vec2 toLine = abs(fract(metres + 0.5) - 0.5);
  vec2 lines = 1.0 - smoothstep(vec2(0.0), pixel, toLine - 0.006);
  vec2 squares = clamp((abs(fract(metres * 0.5 - 0.25) - 0.5) - 0.25) * 4.0 / pixel, -1.0, 1.0);
  float near = 1.0 - smoothstep(0.08, 0.35, max(pixel.x, pixel.y));
  vec4 toEdges = vGridEdges / (fwidth(vGridEdges) + 1e-9);
  vec2 toEdge = min(toEdges.xy, toEdges.zw);
  float isFlat = step(length(fwidth(gridNormal)), 1e-4);
  float edge = isFlat * (1.0 - smoothstep(0.5, 1.5, min(toEdge.x, toEdge.y)));

  float darkening = max(max(lines.x, lines.y) * 0.36, edge * 0.45) * near;
  diffuseColor.rgb *= (1.0 - darkening) * (1.0 - 0.045 * (1.0 + squares.x * squares.y * near));
`;

/** A lit material that can carry a world-space metre grid, so that a blockout's sizes can be read off it. */
export class GridMaterial extends MeshStandardMaterial {
  private withGrid = true;

  set grid(value: boolean) {
    if (value !== this.withGrid) this.needsUpdate = true;
    this.withGrid = value;
  }

  override customProgramCacheKey(): string {
    return this.withGrid ? "grid" : "plain";
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    if (!this.withGrid) return;
    shader.vertexShader = `attribute vec3 ${CREASE_ATTRIBUTE};\n${VARYINGS}\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `$&\n${VERTEX}`,
    );
    shader.fragmentShader = `${VARYINGS}\n${shader.fragmentShader}`.replace(
      "#include <normal_fragment_begin>",
      `$&\n${FRAGMENT}`,
    );
  }
}
