import { DepthTexture, type Mesh, type Object3D, RedFormat, WebGLRenderTarget } from "three";
import { type DepthUse, SCENE_DEPTH_UNIFORMS, traitsOf } from "./material-inputs.ts";
import type { RenderPass } from "./passes.ts";
import { DEPTH_LOOK } from "./surface-looks.ts";

/** A target that is drawn into for its depth alone. */
export function createDepthTarget(width = 1, height = 1): WebGLRenderTarget {
  return new WebGLRenderTarget(width, height, {
    format: RedFormat,
    depthTexture: new DepthTexture(width, height),
  });
}

/** The depth of all that is solid. A pass that reads it finds it in `SCENE_DEPTH_UNIFORMS` too. */
export const depthPass: RenderPass = {
  id: "depth",
  stage: "input",
  create() {
    const target = createDepthTarget();
    return {
      draw({ renderer, camera, size: { width, height }, drawWorld }) {
        target.setSize(width, height);
        renderer.setRenderTarget(target);
        renderer.clear();
        drawWorld(camera, DEPTH_LOOK);
        const { sceneDepthMap, sceneDepthLens, sceneDepthPixel } = SCENE_DEPTH_UNIFORMS;
        const lens = camera.projectionMatrix.elements;
        sceneDepthMap.value = target.depthTexture;
        sceneDepthLens.value.set(lens[10], lens[14], lens[11], lens[15]);
        sceneDepthPixel.value.set(1 / width, 1 / height);
        return target.depthTexture ?? undefined;
      },
      dispose: () => target.dispose(),
    };
  },
};

/** It asks the materials that are there, so that nothing has to announce that it needs the depth. */
export function readsDepth(stage: Object3D, uses: Readonly<Record<DepthUse, boolean>>): boolean {
  let isRead = false;
  stage.traverseVisible((object) => {
    const { material } = object as Partial<Mesh>;
    if (!material || isRead) return;
    for (const each of Array.isArray(material) ? material : [material]) {
      const use = traitsOf(each).readsSceneDepth;
      isRead ||= use !== undefined && uses[use];
    }
  });
  return isRead;
}

/** Lets materials read the depth while `draw` runs, and at no other time. */
export function withDepthUses(uses: Readonly<Record<DepthUse, boolean>>, draw: () => void): void {
  const { sceneDepthMap, sceneDepthUses } = SCENE_DEPTH_UNIFORMS;
  if (sceneDepthMap.value) sceneDepthUses.value.set(Number(uses.fading), Number(uses.shading));
  try {
    draw();
  } finally {
    sceneDepthUses.value.set(0, 0);
  }
}
