// What physics would collide with, as plain numbers, for games that have a physics engine of their own.
import { own, readValues, type Vec3 } from "../../document/index.ts";
import { NearestAbove, type Scene, type SceneNode } from "../../scene/index.ts";
import { bake } from "./bake.ts";
import { type ColliderPlan, colliderHolders, hasRigidBody, partsOf, planFor } from "./collider-plan.ts";
import type { BakedShape } from "./dimension.ts";
import { splitMatrix } from "./placement.ts";
import { PhysicsMaterial, RigidBody, UNITS_PER_METRE } from "./schema.ts";

/** About its own centre, with its node's scale baked in. Round ones stand upright, and `height` is overall. */
export type ColliderShape =
  | { readonly type: "box"; readonly size: Vec3 }
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "cylinder" | "cone" | "capsule"; readonly radius: number; readonly height: number }
  | { readonly type: "convex"; readonly points: Float32Array }
  | { readonly type: "mesh"; readonly points: Float32Array; readonly triangles: Uint32Array };

export interface ColliderData {
  /** The id of the node that it comes from. */
  readonly node: string;
  /** The id of the node whose RigidBody it is a part of. */
  readonly body: string | undefined;
  readonly motion: "static" | "dynamic" | "kinematic";
  readonly shape: ColliderShape;
  /** In the world. */
  readonly position: Vec3;
  readonly quaternion: readonly [x: number, y: number, z: number, w: number];
  readonly trigger: boolean;
  readonly layer: number;
  readonly collidesWith: readonly number[];
  readonly friction: number;
  readonly bounce: number;
  readonly density: number;
}

function plainShape(shape: BakedShape): ColliderShape {
  if (shape.type === "box") return { type: "box", size: shape.size.toArray() };
  if (!("points" in shape)) return shape;
  const points = Float32Array.from(shape.points.flatMap((point) => point.toArray()));
  return shape.type === "convex"
    ? { type: "convex", points }
    : { type: "mesh", points, triangles: Uint32Array.from(shape.triangles) };
}

export function colliderDataOf(scene: Scene, nodes: readonly SceneNode[]): ColliderData[] {
  const [bodies, holders] = [new NearestAbove(hasRigidBody), colliderHolders()];
  return nodes.flatMap((node) => dataOf(scene, planFor(node, bodies.from(node), false, holders)));
}

function dataOf(scene: Scene, plan: ColliderPlan): ColliderData[] {
  const { node, body } = plan;
  const parts = partsOf(scene, plan);
  if (parts.length === 0) return [];
  const { trigger, layer, collidesWith, material } = plan.settings;
  const motion = body ? readValues(RigidBody, own(body.record.components, RigidBody.name)).type : "static";
  const { placement, stretch } = splitMatrix(node.worldMatrix(), scene.is2d);
  const measures = { is2d: scene.is2d, unit: UNITS_PER_METRE[scene.space] };
  return parts
    .flatMap((part) => bake(part, stretch, measures, motion === "dynamic" || trigger) ?? [])
    .map(({ shape, centre }) => ({
      node: node.id,
      body: body?.id,
      motion,
      shape: plainShape(shape),
      position: placement.toWorld(centre).toArray(),
      quaternion: placement.turn.toArray(),
      trigger,
      layer,
      collidesWith: collidesWith.map(Number),
      ...readValues(PhysicsMaterial, material ? scene.resources.get(material) : undefined),
    }));
}
