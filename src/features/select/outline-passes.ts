import {
  type Box3,
  type Camera,
  RedFormat,
  Scene,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
  WebGLRenderTarget,
} from "three";
import { createScreenTriangle, type RenderPass, SCREEN_VERTEX_SHADER } from "../../render/index.ts";

/** The selection in white on black, hidden parts included. */
export const selectionMaskPass: RenderPass = {
  id: "selection-mask",
  stage: "input",
  create() {
    const mask = new WebGLRenderTarget(1, 1, { format: RedFormat, depthBuffer: false });
    return {
      draw({ renderer, world, camera, target }) {
        const { width, height } = target ?? renderer.getDrawingBufferSize(new Vector2());
        mask.setSize(width, height);
        renderer.setRenderTarget(mask);
        renderer.clear();
        renderer.render(world.batches.maskStage, camera);
        return mask.texture;
      },
      dispose: () => mask.dispose(),
    };
  },
};

const OUTLINE_SHADER = /* glsl */ `
  uniform sampler2D mask;
  uniform vec2 cssPixel;
  varying vec2 vClip;

  float coverWithin(vec2 at, float radius) {
    float cover = 0.0;
    for (int step = 0; step < 8; step++) {
      float angle = (float(step) + 0.5) * 0.785398;
      cover += texture2D(mask, at + vec2(cos(angle), sin(angle)) * radius * cssPixel).r;
    }
    return min(cover * 0.7, 1.0);
  }

  void main() {
    vec2 at = vClip * 0.5 + 0.5;
    if (texture2D(mask, at).r > 0.5) discard;
    float line = max(coverWithin(at, 2.0), coverWithin(at, 1.0));
    float edge = coverWithin(at, 3.2);
    vec3 color = mix(vec3(0.031, 0.035, 0.051), vec3(0.184, 0.878, 0.902), line);
    gl_FragColor = sRGBTransferEOTF(vec4(color, max(line, edge * 0.75)));
    #include <colorspace_fragment>
  }
`;

const MARGIN_PIXELS = 6;

/** The part of the view that a box can touch, as x, y, width and height from the bottom left. */
function rectangleAround({ min, max }: Box3, camera: Camera, size: Vector2): Vector4 {
  const low = new Vector2(Infinity, Infinity);
  const high = new Vector2(-Infinity, -Infinity);
  for (let corner = 0; corner < 8; corner++) {
    const point = new Vector3(
      corner & 1 ? max.x : min.x,
      corner & 2 ? max.y : min.y,
      corner & 4 ? max.z : min.z,
    );
    point.project(camera);
    // A corner behind the camera projects to nonsense.
    if (!(Math.abs(point.z) < 1)) return new Vector4(0, 0, size.x, size.y);
    const pixel = new Vector2(point.x + 1, point.y + 1).multiply(size).divideScalar(2);
    low.min(pixel);
    high.max(pixel);
  }
  const origin = new Vector2();
  low.subScalar(MARGIN_PIXELS).floor().clamp(origin, size);
  high.addScalar(MARGIN_PIXELS).ceil().clamp(origin, size);
  return new Vector4(low.x, low.y, high.x - low.x, high.y - low.y);
}

/** Draws a dark-edged accent line around the mask. */
export const outlinePass: RenderPass = {
  id: "selection-outline",
  stage: "overlay",
  reads: [selectionMaskPass.id],
  create() {
    const uniforms = {
      mask: { value: undefined as Texture | undefined },
      cssPixel: { value: new Vector2() },
    };
    const triangle = createScreenTriangle(
      new ShaderMaterial({
        uniforms,
        vertexShader: SCREEN_VERTEX_SHADER,
        fragmentShader: OUTLINE_SHADER,
        transparent: true,
        depthTest: false,
        depthWrite: false,
      }),
    );
    const stage = new Scene().add(triangle);
    return {
      wanted: ({ world }) => !world.highlightBounds().isEmpty(),
      draw({ renderer, world, camera, textures }) {
        const size = renderer.getSize(new Vector2());
        uniforms.mask.value = textures.get(selectionMaskPass.id);
        uniforms.cssPixel.value.set(1 / size.x, 1 / size.y);
        // Each pixel reads the mask 25 times, so only those that could be on the line are run.
        renderer.setScissor(rectangleAround(world.highlightBounds(), camera, size));
        renderer.setScissorTest(true);
        renderer.render(stage, camera);
        renderer.setScissorTest(false);
        return undefined;
      },
      dispose() {
        triangle.geometry.dispose();
        triangle.material.dispose();
      },
    };
  },
};
