import { Scene, ShaderMaterial } from "three";
import { createScreenTriangle, type RenderPass, SCREEN_VERTEX_SHADER } from "../../render/index.ts";

/** Veils the whole picture, then draws the open scopes again: what can be picked is in front, as picks treat it. */
export const dimmingPass: RenderPass = {
  id: "scope-dimming",
  stage: "post",
  create() {
    const veil = createScreenTriangle(
      new ShaderMaterial({
        vertexShader: SCREEN_VERTEX_SHADER,
        fragmentShader: "void main() { gl_FragColor = vec4(0.09, 0.1, 0.13, 0.68); }",
        transparent: true,
        depthTest: false,
        depthWrite: false,
      }),
    );
    const stage = new Scene().add(veil);
    return {
      wanted: ({ world }) => world.hasEmphasis,
      draw({ renderer, world, camera }) {
        renderer.render(stage, camera);
        world.drawEmphasised(renderer, camera);
        return undefined;
      },
      dispose() {
        veil.geometry.dispose();
        veil.material.dispose();
      },
    };
  },
};
