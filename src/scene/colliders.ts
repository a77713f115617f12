import type { JsonObject, Vec3 } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { MeshPart } from "./mesh-part.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";

/** One piece of what a node collides with, in the node's own space. Round ones stand upright, and `height` is overall. */
export type ColliderPart =
  | { readonly type: "box"; readonly centre: Vec3; readonly size: Vec3 }
  | { readonly type: "sphere"; readonly centre: Vec3; readonly radius: number }
  | {
      readonly type: "cylinder" | "cone" | "capsule";
      readonly centre: Vec3;
      readonly radius: number;
      readonly height: number;
    }
  | { readonly type: "convex"; readonly points: readonly Vec3[] }
  | { readonly type: "mesh"; readonly vertices: readonly Vec3[]; readonly triangles: readonly number[] };

/** Gives the colliders of the nodes that have one component. */
export interface ColliderSource {
  readonly component: string;
  /** Empty if colliding is turned off. */
  colliders(stored: JsonObject): readonly ColliderPart[];
}

export const colliderSources = defineExtensionPoint<ColliderSource>(
  "collider sources",
  (source) => source.component,
);

/** The triangles of parts that have no index and no transform of their own, with equal vertices as one. */
function meshCollider(parts: readonly MeshPart[]): ColliderPart[] {
  const vertices: Vec3[] = [];
  const numbers = new Map<string, number>();
  const triangles = parts.flatMap(({ geometry }) => {
    const positions = geometry.getAttribute("position");
    return Array.from({ length: positions.count }, (_, corner) => {
      const vertex: Vec3 = [positions.getX(corner), positions.getY(corner), positions.getZ(corner)];
      const number = numbers.get(vertex.join()) ?? vertices.push(vertex) - 1;
      numbers.set(vertex.join(), number);
      return number;
    });
  });
  return triangles.length > 0 ? [{ type: "mesh", vertices, triangles }] : [];
}

/** What a node's own geometry offers to physics. Geometry that was combined collides as it is drawn. */
export function collidersOf(scene: Scene, node: SceneNode): ColliderPart[] {
  const combined = scene.combinedPartsOf(node);
  return Object.entries(node.record.components ?? {}).flatMap(([component, stored]) => {
    const own = scene.registry.find(colliderSources, component)?.colliders(stored) ?? [];
    return own.length > 0 && combined?.component === component ? meshCollider(combined.parts) : own;
  });
}
