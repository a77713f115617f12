import { type Camera, ShaderMaterial, Vector2, type WebGLRenderer } from "three";
import { createScreenTriangle, SCREEN_VERTEX_SHADER } from "./screen-triangle.ts";

/** In CSS pixels. */
const CLOSEST_LINES = 12;

/** Every line of this many is stronger. */
export const GRID_LINES_PER_MAJOR = 4;

/** The scene's pixels from one grid line to the next. It is a power of two, as the sizes of tiles are. */
export function pixelGridStep(zoom: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(CLOSEST_LINES / zoom) - 1e-6));
}

const FRAGMENT_SHADER = /* glsl */ `
  uniform vec2 centre;
  uniform vec2 halfView;
  uniform float spacing;
  uniform float lineWidth;
  uniform bool grid;
  varying vec2 vClip;

  // Lines are whole device pixels wide, and start where the edge of a picture at the same place would.
  vec2 onLine(vec2 pixelsAway) {
    return step(-0.47, pixelsAway) * (1.0 - step(lineWidth - 0.47, pixelsAway));
  }

  float onGrid(vec2 at, vec2 pixel, float every) {
    vec2 lines = onLine((at - round(at / every) * every) / pixel);
    return max(lines.x, lines.y);
  }

  void main() {
    vec2 offset = vClip * halfView;
    vec2 pixel = abs(vec2(dFdx(offset.x), dFdy(offset.y)));
    vec2 at = centre + offset;
    vec3 color = vec3(0.169, 0.184, 0.227);
    if (grid) {
      color += 0.026 * onGrid(at, pixel, spacing);
      color += 0.04 * onGrid(at, pixel, spacing * ${GRID_LINES_PER_MAJOR}.0);
      vec2 axes = onLine(at / pixel);
      color = mix(color, vec3(0.545, 0.878, 0.29), axes.x * 0.7);
      color = mix(color, vec3(1.0, 0.365, 0.424), axes.y * 0.7);
    }
    gl_FragColor = vec4(color, 1.0);
  }
`;

/** What lies behind a 2D scene: a flat colour, a grid that follows the zoom, and the two axes. */
export class PixelGrid {
  private readonly uniforms = {
    centre: { value: new Vector2() },
    halfView: { value: new Vector2() },
    spacing: { value: 1 },
    lineWidth: { value: 1 },
    grid: { value: true },
  };
  readonly stage = createScreenTriangle(
    new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: SCREEN_VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      depthTest: false,
      depthWrite: false,
    }),
  );

  constructor() {
    this.stage.renderOrder = -2;
    this.stage.onBeforeRender = (renderer) => this.fit(renderer);
  }

  prepare({ position, projectionMatrix: { elements } }: Camera, grid: boolean): void {
    this.uniforms.centre.value.set(position.x, position.y);
    this.uniforms.halfView.value.set(1 / elements[0], 1 / elements[5]);
    this.uniforms.grid.value = grid;
  }

  dispose(): void {
    this.stage.geometry.dispose();
    this.stage.material.dispose();
  }

  private fit(renderer: WebGLRenderer): void {
    const { spacing, lineWidth, halfView } = this.uniforms;
    spacing.value = pixelGridStep(renderer.getSize(new Vector2()).y / (2 * halfView.value.y));
    lineWidth.value = Math.max(1, Math.floor(renderer.getPixelRatio()));
  }
}
