import { HalfFloatType, type Texture, WebGLRenderTarget } from "three";
import { own, readValues } from "../../document/index.ts";
import { disposeAll } from "../../plugin/index.ts";
import type { Frame, PassRunner, RenderPass } from "../../render/index.ts";
import { inTreeOrder, type SceneNode } from "../../scene/index.ts";
import { Camera, textureNameOf } from "../cameras/schema.ts";
import { cameraFor, viewThrough } from "../play/draw.ts";
import { ScreenStep } from "./screen-step.ts";
import { WorldWatch } from "./world-watch.ts";

const COPY_SHADER = /* glsl */ `
  uniform sampler2D picture;
  varying vec2 vClip;
  void main() { gl_FragColor = vec4(min(texture2D(picture, vClip * 0.5 + 0.5).rgb, 64.0), 1.0); }
`;

/** Fills the named textures that materials show, when the scene or its time has changed. */
class CameraTextures implements PassRunner {
  /** A camera may see its own screen, and can't draw into a texture that it reads. */
  private readonly scratch = new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 });
  private readonly copy = new ScreenStep(COPY_SHADER, {
    picture: { value: this.scratch.texture as Texture },
  });
  private isStale = true;
  private readonly watch = new WorldWatch((world) => {
    const outdate = (): void => {
      this.isStale = true;
    };
    outdate();
    return disposeAll(
      ...[world.restyled, world.changed, world.recast].map((cause) => cause.subscribe(outdate)),
    );
  });

  wanted({ world }: Frame): boolean {
    this.watch.follow(world);
    return this.isStale && world.materials.named.size > 0;
  }

  draw(frame: Frame): undefined {
    const { renderer, world } = frame;
    const { named } = world.materials;
    // A screen within a screen is black, or its picture would depend on how many frames have been drawn.
    for (const target of named.values()) {
      renderer.setRenderTarget(target);
      renderer.clear();
    }
    const drawn = new Set<WebGLRenderTarget>();
    for (const node of inTreeOrder([...world.scene.withComponent(Camera.name)])) {
      const target = named.get(textureNameOf(node));
      if (!target || node.hidden || drawn.has(target)) continue;
      drawn.add(target);
      this.take(frame, node, target);
    }
    this.isStale = false;
  }

  dispose(): void {
    for (const part of [this.watch, this.scratch, this.copy]) part.dispose();
  }

  private take({ renderer, capture }: Frame, node: SceneNode, target: WebGLRenderTarget): void {
    const { textureSize } = readValues(Camera, own(node.record.components, Camera.name));
    const [width, height] = [Math.round(textureSize[0]), Math.round(textureSize[1])];
    for (const each of [this.scratch, target]) each.setSize(width, height);
    renderer.initRenderTarget(target);
    const { camera, focus } = viewThrough(cameraFor(node, false, { width, height }));
    capture({ camera, focus, target: this.scratch });
    this.copy.draw(renderer, target);
  }
}

export const cameraTexturePass: RenderPass = {
  id: "camera-textures",
  stage: "capture",
  create: () => new CameraTextures(),
};
