import {
  Color,
  LinearSRGBColorSpace,
  NearestFilter,
  Scene,
  ShaderMaterial,
  Vector2,
  WebGLRenderTarget,
} from "three";
import {
  createScreenTriangle,
  LayerCounter,
  type PassRunner,
  type RenderPass,
  SCREEN_VERTEX_SHADER,
} from "../../render/index.ts";

/** By the number of surfaces that cover a pixel. They are data, so they are the same in every theme. */
export const HEAT_COLORS = [
  "#000000",
  "#1c3f94",
  "#1596c8",
  "#2fbf71",
  "#b5dd2b",
  "#ffc61a",
  "#ff7a1a",
  "#e8262d",
  "#ffffff",
];

const HEAT_SHADER = /* glsl */ `
  uniform sampler2D counts;
  uniform vec3 heat[${HEAT_COLORS.length}];
  varying vec2 vClip;
  void main() {
    int layers = int(texture2D(counts, vClip * 0.5 + 0.5).r * 255.0 + 0.5);
    gl_FragColor = vec4(heat[min(layers, ${HEAT_COLORS.length - 1})], 1.0);
  }
`;

function createHeatMap(): PassRunner {
  const counter = new LayerCounter();
  const counts = new WebGLRenderTarget(1, 1, {
    depthBuffer: false,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  // Taken as linear and written as they are, they reach the screen exactly as the legend has them.
  const heat = HEAT_COLORS.map((color) => new Color().setStyle(color, LinearSRGBColorSpace));
  const triangle = createScreenTriangle(
    new ShaderMaterial({
      uniforms: { counts: { value: counts.texture }, heat: { value: heat } },
      vertexShader: SCREEN_VERTEX_SHADER,
      fragmentShader: HEAT_SHADER,
      depthTest: false,
      depthWrite: false,
    }),
  );
  const stage = new Scene().add(triangle);
  return {
    draw({ renderer, world, camera, target }) {
      const { width, height } = target ?? renderer.getDrawingBufferSize(new Vector2());
      counts.setSize(width, height);
      renderer.setRenderTarget(counts);
      renderer.clear();
      counter.draw(renderer, world, camera);
      renderer.setRenderTarget(target);
      renderer.render(stage, camera);
      return undefined;
    },
    dispose() {
      for (const part of [counter, counts, triangle.geometry, triangle.material]) part.dispose();
    },
  };
}

/** Paints over the scene how many surfaces cover each pixel. */
export const overdrawPass: RenderPass = {
  id: "overdraw",
  stage: "post",
  onRequest: true,
  create: createHeatMap,
};
