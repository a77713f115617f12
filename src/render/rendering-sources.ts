import type { JsonObject } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { Scene, SceneNode } from "../scene/index.ts";
import type { DepthUse } from "./material-inputs.ts";

/** The part of a scene's rendering settings that the draw path itself obeys. Passes read the rest. */
export interface RenderingDescription extends Readonly<Record<DepthUse, boolean>> {
  /** How far the sun's cascades reach, in metres. Undefined gives one shadow map around the focus. */
  readonly cascades: number | undefined;
}

export interface RenderingSource {
  readonly component: string;
  describe(stored: JsonObject): RenderingDescription;
}

export const renderingSources = defineExtensionPoint<RenderingSource>(
  "rendering sources",
  (source) => source.component,
);

const DEFAULT_RENDERING: RenderingDescription = { cascades: undefined, fading: true, shading: true };

/**
 * The visible node whose component speaks for the whole scene. The scene's own comes before one that a prefab brings.
 * Of several, the order of edits must not decide.
 */
export function rulingNode(scene: Scene, component: string): SceneNode | undefined {
  const visible = [...scene.withComponent(component)].filter((node) => !node.hidden);
  return visible.sort((a, b) => Number(a.isInner) - Number(b.isInner) || (a.id < b.id ? -1 : 1))[0];
}

export function describeRendering(scene: Scene): RenderingDescription {
  for (const source of scene.registry.all(renderingSources)) {
    const node = rulingNode(scene, source.component);
    if (node) return source.describe(node.record.components?.[source.component] ?? {});
  }
  return DEFAULT_RENDERING;
}
