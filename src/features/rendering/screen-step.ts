import {
  type IUniform,
  NoBlending,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { SCREEN_VERTEX_SHADER } from "../../render/index.ts";

/** One fragment shader, run over a whole target. It has `vClip`, from −1 to 1. */
export class ScreenStep<U extends Record<string, IUniform>> {
  private readonly quad: FullScreenQuad;

  constructor(
    fragmentShader: string,
    readonly uniforms: U,
    more: ShaderMaterialParameters = {},
  ) {
    const plain = { depthTest: false, depthWrite: false, blending: NoBlending, toneMapped: false };
    const shaders = { vertexShader: SCREEN_VERTEX_SHADER, fragmentShader };
    this.quad = new FullScreenQuad(new ShaderMaterial({ ...plain, ...shaders, uniforms, ...more }));
  }

  draw(renderer: WebGLRenderer, target: WebGLRenderTarget | null): void {
    renderer.setRenderTarget(target);
    this.quad.render(renderer);
  }

  dispose(): void {
    this.quad.material.dispose();
    this.quad.dispose();
  }
}
