import { Vector3 } from "three";
import { compareText, componentTypes, type Schema, type Vec3 } from "../../document/index.ts";
import { type MeshPart, type Scene, type SceneNode, standingBoxCorners } from "../../scene/index.ts";
import { type Obstacle, obstacleOf } from "../physics/step.ts";
import type { BakePlan, Link } from "./bake-job.ts";
import {
  CONTROLLER_GROUP,
  NavBounds,
  NavExclusion,
  NavLink,
  Navmesh,
  navmeshNodeOf,
  type VolumeType,
  valuesOn,
} from "./schema.ts";

/** The order of the input shows in the tiles' bytes, so it must not follow the order of edits. */
export function byId(nodes: Iterable<SceneNode>): SceneNode[] {
  return [...nodes].sort((first, second) => compareText(first.id, second.id));
}

export function cornersOf(node: SceneNode, type: VolumeType): Vector3[] {
  return standingBoxCorners(node, valuesOn(node, type).size);
}

export function linkOf(node: SceneNode): Link {
  const { end, twoWay } = valuesOn(node, NavLink);
  const inWorld: Vec3 = new Vector3(...end).applyMatrix4(node.worldMatrix()).toArray();
  return { node: node.id, start: node.worldPosition().toArray(), end: inWorld, twoWay };
}

export function bakePlanOf(scene: Scene): BakePlan {
  const { tiles: _, bakedFrom: __, ...settings } = valuesOn(navmeshNodeOf(scene), Navmesh);
  const nodesWith = ({ name }: Schema): SceneNode[] => byId(scene.withComponent(name));
  const volumes = (type: VolumeType): Vec3[][] =>
    nodesWith(type).map((node) => cornersOf(node, type).map((corner) => corner.toArray()));
  return {
    settings,
    bounds: volumes(NavBounds),
    exclusions: volumes(NavExclusion),
    links: nodesWith(NavLink).map(linkOf),
  };
}

function walksAbout({ registry }: Scene, { record }: SceneNode): boolean {
  for (const name in record.components)
    if (registry.find(componentTypes, name)?.exclusive === CONTROLLER_GROUP) return true;
  return false;
}

/** Undefined for what agents pass through, and for characters and agents with all below them. */
export function fixedObstacleOf(scene: Scene, node: SceneNode): Obstacle | undefined {
  for (let above = node; above.parent; above = above.parent) if (walksAbout(scene, above)) return undefined;
  return obstacleOf(scene, node);
}

/** Remembers something of the obstacles that are made from drawn parts alone, which copies of a model share. */
export class ByGeometry<T> {
  private readonly known = new WeakMap<readonly MeshPart[], Map<string, T>>();

  of(node: SceneNode, obstacle: Obstacle, make: () => T): T {
    if (obstacle.source !== "drawn") return make();
    const byShape = this.known.get(node.parts) ?? new Map<string, T>();
    this.known.set(node.parts, byShape);
    if (!byShape.has(obstacle.shape)) byShape.set(obstacle.shape, make());
    return byShape.get(obstacle.shape) as T;
  }
}
