import type { IUniform, WebGLProgramParametersWithUniforms } from "three";

// The material may be any, so the part's place, the sway and the culling all go into what it reads as `instanceMatrix`.
const HEAD = /* glsl */ `
  uniform mat4 foliagePiece;
  uniform vec3 foliageEye;
  // The cull distance, the wind, the model's height, and -1 if the mesh is mirrored for the piece's sake.
  uniform vec4 foliageKind;
  uniform float foliageTime;
  mat4 placedPiece;
  void placePiece() {
    vec3 foot = instanceMatrix[3].xyz;
    // It shrinks away over the last twentieth of its range, so that nothing pops.
    float size = clamp((1.0 - distance(foot, foliageEye) / foliageKind.x) * 20.0, 0.0, 1.0);
    float height = max((foliagePiece * vec4(position, 1.0)).y, 0.0) / foliageKind.z;
    float phase = foliageTime * 1.7 + dot(foot.xz, vec2(0.21, 0.13));
    float gust = sin(phase) + 0.35 * sin(phase * 2.3 + foot.x);
    vec3 lean = vec3(gust, 0.0, 0.45 * sin(phase * 0.8 + foot.z)) * foliageKind.y * 0.14 * height * min(foliageTime, 1.0);
    mat4 placed = instanceMatrix;
    placed[1].xyz += lean * length(placed[1].xyz);
    placed = mat4(placed[0] * size, placed[1] * size, placed[2] * size, placed[3]) * foliagePiece;
    vec4 flip = vec4(foliageKind.w, 1.0, 1.0, 1.0);
    placedPiece = mat4(placed[0] * flip, placed[1] * flip, placed[2] * flip, placed[3] * flip);
  }
  #define instanceMatrix placedPiece
`;

export function placeAsFoliage(
  shader: WebGLProgramParametersWithUniforms,
  uniforms: Record<string, IUniform>,
): void {
  Object.assign(shader.uniforms, uniforms);
  shader.vertexShader = HEAD + shader.vertexShader.replace(/void main\(\) \{/, "$&\n  placePiece();");
}
