import {
  AmbientLight,
  type Camera,
  CustomBlending,
  HalfFloatType,
  OneFactor,
  Scene as Stage,
  type Texture,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Dispose } from "../plugin/index.ts";
import { type Scene, type SceneNode, worldAxes } from "../scene/index.ts";
import { type FlatLight, flatLightSources } from "./light-sources.ts";
import { PictureLook } from "./picture-look.ts";
import type { StackedPicture } from "./picture-run.ts";
import { PictureStack } from "./picture-stack.ts";

/** Centred on the node and turned with it. As with any light, the node's scale is left out. */
function place(node: SceneNode, { bitmap, width, height, tint }: FlatLight): StackedPicture {
  const [across, up] = worldAxes(node);
  across.multiplyScalar(width);
  up.multiplyScalar(height);
  const corner = node.worldPosition().addScaledVector(across, -0.5).addScaledVector(up, -0.5);
  const affine = Float64Array.of(...across, ...up, 0, 0, 1, ...corner);
  return {
    node,
    picture: { bitmap, region: [0, 0, bitmap.width, bitmap.height], smooth: true, tint, order: 0 },
    affine: () => affine,
    highlighted: false,
    run: undefined,
    index: 0,
  };
}

/** Adds up a 2D scene's lights in a picture of the view's size, so there may be any number of them. */
export class FlatLighting {
  /** Shows any meshes in their plain colours. */
  readonly stage = new AmbientLight("#ffffff", Math.PI);
  private readonly lightStage = new Stage();
  private readonly stack = new PictureStack(
    new PictureLook(true, { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor }),
    this.lightStage,
  );
  private readonly lightMap = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  private readonly byNode = new Map<SceneNode, StackedPicture[]>();
  private readonly stopFollowing: Dispose;

  /** `relit` is called when a light has changed because its image has. */
  constructor(
    private readonly scene: Scene,
    relit: () => void,
  ) {
    const followAll = (): void => {
      for (const { component } of scene.registry.all(flatLightSources))
        this.follow([...scene.withComponent(component)]);
    };
    followAll();
    this.stopFollowing = scene.assets.onChange(() => {
      followAll();
      if (this.byNode.size > 0) relit();
    });
  }

  /** Call this with the nodes of each change. */
  follow(nodes: readonly SceneNode[]): void {
    for (const node of nodes) {
      for (const stacked of this.byNode.get(node) ?? []) this.stack.remove(stacked);
      const lights = node.parent && !node.hidden ? this.lightsOf(node) : [];
      for (const stacked of lights) this.stack.add(stacked);
      if (lights.length > 0) this.byNode.set(node, lights);
      else this.byNode.delete(node);
    }
  }

  /** Gives the light that falls on each pixel of the target, or undefined if the scene has no lights. */
  draw(renderer: WebGLRenderer, camera: Camera, target: WebGLRenderTarget | null): Texture | undefined {
    this.stack.commit();
    if (this.byNode.size === 0) return undefined;
    const { width, height } = target ?? renderer.getDrawingBufferSize(new Vector2());
    this.lightMap.setSize(width, height);
    renderer.setRenderTarget(this.lightMap);
    renderer.clear();
    renderer.render(this.lightStage, camera);
    return this.lightMap.texture;
  }

  dispose(): void {
    this.stopFollowing();
    this.stack.dispose();
    this.lightMap.dispose();
  }

  private lightsOf(node: SceneNode): StackedPicture[] {
    const { registry, assets } = this.scene;
    return registry.all(flatLightSources).flatMap((source) => {
      const stored = node.record.components?.[source.component];
      const light = stored && source.describe(stored, assets);
      return light ? place(node, light) : [];
    });
  }
}
