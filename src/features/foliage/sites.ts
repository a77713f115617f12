import { MathUtils, Matrix3, type Matrix4, Quaternion, Ray, Vector3 } from "three";
import { own, type Vec2 } from "../../document/index.ts";
import { hashToUnit, raycast, raycastNode, type Scene, type SceneNode } from "../../scene/index.ts";
import type { BrushHit } from "../brush/commands.ts";
import { groundOf, Terrain } from "../terrain/schema.ts";
import { type Kind, nameOfKind } from "./component.ts";
import type { Plant } from "./plant-list.ts";

export const UP = new Vector3(0, 1, 0);

/** In metres. */
const COVER_HEIGHT = 30;

/** A point of a surface on which something may grow. */
export interface Site {
  /** In the world. */
  readonly hit: BrushHit;
  /** These two are in the foliage node's space. */
  readonly position: Vector3;
  readonly normal: Vector3;
  readonly isOnTerrain: boolean;
}

function isTerrain({ record }: SceneNode): boolean {
  return own(record.components, Terrain.name) !== undefined;
}

/** Finds sites for one foliage node. All that it is asked is in that node's space. */
export class Sites {
  readonly toWorld: Matrix4;
  readonly toLocal: Matrix4;
  /** The node's units in a metre. */
  readonly perMetre: number;
  private readonly normalsToLocal: Matrix3;

  constructor(
    private readonly scene: Scene,
    foliage: SceneNode,
  ) {
    this.toWorld = foliage.worldMatrix();
    this.toLocal = this.toWorld.clone().invert();
    this.perMetre = this.toLocal.getMaxScaleOnAxis();
    this.normalsToLocal = new Matrix3().getNormalMatrix(this.toLocal);
  }

  at(hit: BrushHit): Site {
    const position = hit.point.clone().applyMatrix4(this.toLocal);
    const normal = hit.normal.clone().applyNormalMatrix(this.normalsToLocal);
    return { hit, position, normal, isOnTerrain: isTerrain(hit.node) };
  }

  /** The first surface along a ray, or the first of one node's. */
  along(origin: Vector3, direction: Vector3, only?: SceneNode): Site | undefined {
    const ray = new Ray(origin.clone(), direction.clone()).applyMatrix4(this.toWorld);
    const hit = only ? raycastNode(ray, only) : raycast(this.scene, ray);
    return hit && this.at(hit);
  }

  /** True under anything else that is not far above. */
  isCovered({ hit }: Site): boolean {
    const ray = new Ray(hit.point.clone().addScaledVector(UP, COVER_HEIGHT), UP.clone().negate());
    return (
      (raycast(this.scene, ray, (node) => node !== hit.node)?.distance ?? Infinity) <= COVER_HEIGHT + 1e-3
    );
  }

  /** Why the kind's filters keep it from a site. `luck` decides where layers are mixed. */
  refusal(kind: Kind, { hit, isOnTerrain }: Site, luck: number): string | undefined {
    const slope = Math.acos(MathUtils.clamp(hit.normal.y, -1, 1)) * MathUtils.RAD2DEG;
    if (!isWithin(slope, kind.slope))
      return `${nameOfKind(kind)} grows only on slopes of ${describe(kind.slope)}°`;
    if (!isWithin(hit.point.y, kind.altitude))
      return `${nameOfKind(kind)} grows only at altitudes of ${describe(kind.altitude)} m`;
    if (!isOnTerrain || kind.layers.length === 0 || this.shareOf(kind.layers, hit) > 0.25 + luck / 2)
      return undefined;
    return `${nameOfKind(kind)} grows only on ${kind.layers.join(" and ")}`;
  }

  private shareOf(names: readonly string[], { node, point }: BrushHit): number {
    const ground = groundOf(node, this.scene.assets);
    const { x, z } = point.clone().applyMatrix4(node.worldMatrix().invert());
    return (ground?.values.layers ?? []).reduce(
      (sum, { name }, layer) => sum + (names.includes(name) ? (ground?.shareAt(layer, x, z) ?? 0) : 0),
      0,
    );
  }
}

function isWithin(value: number, [first, second]: Vec2): boolean {
  return value >= Math.min(first, second) - 1e-4 && value <= Math.max(first, second) + 1e-4;
}

function describe([first, second]: Vec2): string {
  return `${Math.min(first, second)} to ${Math.max(first, second)}`;
}

/** What each of the numbers that are drawn from an instance's seed is for. */
export const LUCK = { x: 0, z: 1, rank: 2, scale: 3, heading: 4, layer: 5 } as const;

export function tiltFor({ alignment }: Kind, normal: Vector3): Quaternion {
  return new Quaternion().slerp(new Quaternion().setFromUnitVectors(UP, normal), alignment);
}

export function scaleFor({ scale }: Kind, seed: number): number {
  return MathUtils.lerp(...scale, hashToUnit(seed, LUCK.scale));
}

export function rotationFor(kind: Kind, seed: number, normal: Vector3): Quaternion {
  const heading = MathUtils.lerp(...kind.heading, hashToUnit(seed, LUCK.heading)) * MathUtils.DEG2RAD;
  return tiltFor(kind, normal).multiply(new Quaternion().setFromAxisAngle(UP, heading));
}

export function plantAt(
  kind: Kind,
  number: number,
  seed: number,
  { position, normal, isOnTerrain }: Site,
): Plant {
  return {
    position,
    rotation: rotationFor(kind, seed, normal),
    scale: scaleFor(kind, seed),
    kind: number,
    isOnTerrain,
    seed,
  };
}
