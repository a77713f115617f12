import type { Json, JsonObject, Vec2, Vec3 } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { AssetReader } from "./assets.ts";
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
  | { readonly type: "mesh"; readonly vertices: readonly Vec3[]; readonly triangles: readonly number[] }
  | ({ readonly type: "heights"; readonly centre: Vec3 } & HeightGrid);

/** Heights over a grid about the centre, row by row along Z. A cell is split from its corner at high X and low Z. */
export interface HeightGrid {
  readonly size: Vec2;
  readonly cells: Vec2;
  readonly heights: Float32Array;
}

/** `isHole` leaves out cells. */
export function heightsAsMesh(
  { size, cells: [across, down], heights }: HeightGrid,
  [x, y, z]: Vec3,
  isHole: (column: number, row: number) => boolean = () => false,
): Extract<ColliderPart, { type: "mesh" }> {
  const vertices = Array.from(heights, (height, at): Vec3 => {
    const [column, row] = [at % (across + 1), Math.floor(at / (across + 1))];
    return [x + (column / across - 0.5) * size[0], y + height, z + (row / down - 0.5) * size[1]];
  });
  const triangles: number[] = [];
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      const [near, far] = [row * (across + 1) + column, (row + 1) * (across + 1) + column];
      if (!isHole(column, row)) triangles.push(near, far, near + 1, far, far + 1, near + 1);
    }
  }
  return { type: "mesh", vertices, triangles };
}

/** Gives the colliders of the nodes that have one component. */
export interface ColliderSource {
  readonly component: string;
  /**
   * For bulk data: the values that its colliders are made from, which tell of a change without any being made. Left
   * out, all fields of a component with blocks count.
   */
  madeFrom?(stored: JsonObject): Json;
  /** Empty if colliding is turned off. The component's mesh source must ask for the same assets. */
  colliders(stored: JsonObject, assets: AssetReader): readonly ColliderPart[];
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
    const own = scene.registry.find(colliderSources, component)?.colliders(stored, scene.assets) ?? [];
    return own.length > 0 && combined?.component === component ? meshCollider(combined.parts) : own;
  });
}
