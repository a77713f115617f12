import {
  type Camera,
  CustomBlending,
  type Material,
  Mesh,
  OneFactor,
  ShaderMaterial,
  type WebGLRenderer,
} from "three";
import { PICTURE_VERTEX_SHADER } from "./picture-shader.ts";
import type { World } from "./world.ts";

const INSTANCE_VERTEX_SHADER = /* glsl */ `
  #include <morphtarget_pars_vertex>
  #include <skinning_pars_vertex>
  void main() {
    #include <skinbase_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    #include <project_vertex>
  }
`;

/** Draws a world so that each surface adds 1/255 to the pixels that it covers, seen or hidden. */
export class LayerCounter {
  private readonly materials = new Map<string, ShaderMaterial>();

  draw(renderer: WebGLRenderer, { batches: { stage } }: World, camera: Camera): void {
    const looks = new Map<Mesh, Material>();
    stage.traverse((object) => void (object instanceof Mesh && looks.set(object, object.material)));
    try {
      for (const [mesh, look] of looks) mesh.material = this.standInFor(look);
      renderer.render(stage, camera);
    } finally {
      for (const [mesh, look] of looks) mesh.material = look;
    }
  }

  dispose(): void {
    for (const material of this.materials.values()) material.dispose();
  }

  /** It covers the same pixels: it culls the same faces, and places a picture's corners in the same way. */
  private standInFor(look: Material): ShaderMaterial {
    const isPicture = look instanceof ShaderMaterial && look.vertexShader === PICTURE_VERTEX_SHADER;
    const key = `${isPicture} ${look.side}`;
    const material =
      this.materials.get(key) ??
      new ShaderMaterial({
        uniforms: { targetSize: { value: null }, flatView: { value: false } },
        vertexShader: isPicture ? PICTURE_VERTEX_SHADER : INSTANCE_VERTEX_SHADER,
        fragmentShader: "void main() { gl_FragColor = vec4(1.0 / 255.0); }",
        side: look.side,
        blending: CustomBlending,
        blendSrc: OneFactor,
        blendDst: OneFactor,
        depthTest: false,
        depthWrite: false,
      });
    this.materials.set(key, material);
    if (isPicture)
      for (const [name, uniform] of Object.entries(material.uniforms))
        uniform.value = look.uniforms[name]?.value;
    return material;
  }
}
