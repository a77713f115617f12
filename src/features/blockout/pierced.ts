import { Ray, type Vector3 } from "three";
import type { Editor } from "../../editor/index.ts";
import { crossingsOf, type SceneNode, tidy } from "../../scene/index.ts";
import { solidComponentOf } from "../meshes/schema.ts";

/** Where the ray starts, so that it meets the surface itself. */
const LEAD = 0.01;
const MOST_SOLIDS = 32;

export interface Pierced {
  readonly node: SceneNode;
  /** The depths below the surface at which it is entered and left. */
  readonly depths: readonly number[];
}

/** The solids that lie behind a point of a surface and may be cut. */
export function solidsBehind({ tab: { scene, scopes } }: Editor, point: Vector3, normal: Vector3): Pierced[] {
  const ray = new Ray(point.clone().addScaledVector(normal, LEAD), normal.clone().negate());
  return scene.spatial
    .alongRay(ray)
    .filter(
      ({ node }) =>
        solidComponentOf(scene.registry, node.record) && !scene.isLocked(node) && scopes.allows(node),
    )
    .slice(0, MOST_SOLIDS)
    .map(({ node }) => ({
      node,
      depths: crossingsOf(ray, node).map((distance) => tidy(Math.round((distance - LEAD) * 1e5) / 1e5)),
    }))
    .filter(({ depths }) => depths.some((depth) => depth > 0));
}
