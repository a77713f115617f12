import { type Camera, Scene, ShaderMaterial, type WebGLRenderer } from "three";
import { createScreenTriangle, SCREEN_VERTEX_SHADER } from "./screen-triangle.ts";

/** Dims all that has been drawn, to set apart what is drawn next. */
export class Veil {
  private readonly triangle = createScreenTriangle(
    new ShaderMaterial({
      vertexShader: SCREEN_VERTEX_SHADER,
      fragmentShader: "void main() { gl_FragColor = vec4(0.09, 0.1, 0.13, 0.68); }",
      transparent: true,
      depthTest: false,
      depthWrite: false,
    }),
  );
  private readonly stage = new Scene().add(this.triangle);

  draw(renderer: WebGLRenderer, camera: Camera): void {
    renderer.render(this.stage, camera);
  }

  dispose(): void {
    this.triangle.geometry.dispose();
    this.triangle.material.dispose();
  }
}
