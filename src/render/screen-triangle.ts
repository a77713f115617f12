import { BufferGeometry, Float32BufferAttribute, Mesh, type ShaderMaterial } from "three";

/** Passes the position on as it is, and gives the fragment shader `vClip`, from −1 to 1 across the view. */
export const SCREEN_VERTEX_SHADER = /* glsl */ `
  varying vec2 vClip;
  void main() {
    vClip = position.xy;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** One triangle that covers the whole view. */
export function createScreenTriangle(material: ShaderMaterial): Mesh<BufferGeometry, ShaderMaterial> {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  const mesh = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
  mesh.frustumCulled = false;
  return mesh;
}
