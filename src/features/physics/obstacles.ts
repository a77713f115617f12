// What stands in the way and never moves, for a navmesh. The parts are made only on request, as a terrain's are costly.
import { Matrix4 } from "three";
import { own, readValues } from "../../document/index.ts";
import { type ColliderPart, PLACEHOLDER_PARTS, type Scene, type SceneNode } from "../../scene/index.ts";
import { bake } from "./bake.ts";
import {
  colliderComponents,
  collidesAsDrawn,
  hasRigidBody,
  nearest,
  partsOf,
  planFor,
} from "./collider-plan.ts";
import { followsGeometry, primitiveOf } from "./collider-settings.ts";
import { hullFaces } from "./gltf-solids.ts";
import { RigidBody } from "./schema.ts";

/** A hull comes as its triangles. */
export type ObstaclePart = Exclude<ColliderPart, { type: "convex" }> & { readonly isHull?: boolean };

export interface Obstacle {
  /** What its parts are made from: the node's drawn parts alone, its components, or its Collider's primitive. */
  readonly source: "drawn" | "components" | "primitive";
  /** The `shape` of the Collider that speaks for it. */
  readonly shape: string;
  /** In the node's own space. */
  parts(): ObstaclePart[];
}

function withFaces(part: ColliderPart): ObstaclePart[] {
  if (part.type !== "convex") return [part];
  const shape = bake(part, new Matrix4(), { is2d: false, unit: 1 }, true)?.shape;
  if (shape?.type !== "convex") return [];
  const vertices = hullFaces(shape.points).flatMap(({ a, b, c }) => [a.toArray(), b.toArray(), c.toArray()]);
  return [{ type: "mesh", vertices, triangles: vertices.map((_, index) => index), isHull: true }];
}

/** Undefined for a trigger, for a part of a moving body, and for most nodes that have no collider. */
export function obstacleOf(scene: Scene, node: SceneNode): Obstacle | undefined {
  const body = nearest(node, hasRigidBody);
  if (body && readValues(RigidBody, own(body.record.components, RigidBody.name)).type !== "static")
    return undefined;
  const plan = planFor(node, body);
  const { settings } = plan;
  if (settings.trigger) return undefined;
  const made = { shape: settings.shape, parts: () => partsOf(scene, plan).flatMap(withFaces) };
  if (!followsGeometry(settings))
    return plan.governor === node && primitiveOf(settings) ? { ...made, source: "primitive" } : undefined;
  if (colliderComponents(scene, node).length > 0) return { ...made, source: "components" };
  const isSolid = node.parts.length > 0 && node.parts !== PLACEHOLDER_PARTS && collidesAsDrawn(scene, plan);
  return isSolid ? { ...made, source: "drawn" } : undefined;
}
