import { Ray, Vector3 } from "three";
import { raycast, type Scene } from "../../scene/index.ts";
import type { Stamp } from "../brush/commands.ts";
import type { Spot } from "./canvas.ts";

/** A stamp goes round a corner, and a little more, but not on to a face that looks the other way. */
const MOST_TURNED = -0.3;
/** In metres. */
const SKIN = 0.004;
/** Spots within a cube of this share of the radius share one ray. */
const CELL = 1 / 8;

/** How much of a stamp each spot gets. The brush is a ball, less what the surface under it hides. */
export class Reach {
  private readonly eye: Vector3;
  private readonly offset = new Vector3();
  private readonly hidden = new Map<number, boolean>();

  constructor(
    private readonly scene: Scene,
    private readonly stamp: Stamp,
  ) {
    this.eye = stamp.point.clone().addScaledVector(stamp.normal, stamp.radius / 2);
  }

  /** From 0 to 1. */
  weightAt({ point, normal }: Spot, isDoubleSided: boolean): number {
    const { stamp, offset } = this;
    const weight = stamp.falloff(offset.subVectors(point, stamp.point).length());
    if (weight <= 0) return 0;
    const height = offset.dot(stamp.normal);
    // The back of a sheet is its front, which the brush is on.
    if (normal.dot(stamp.normal) < MOST_TURNED) return isDoubleSided && height > -SKIN ? weight : 0;
    // What lies behind the brush and faces it is a recess, or else the floor beyond a wall.
    const mayBeHidden = height < -SKIN && offset.dot(normal) < -SKIN;
    return mayBeHidden && this.isHidden(point) ? 0 : weight;
  }

  private isHidden(point: Vector3): boolean {
    const { x, y, z } = this.offset.divideScalar(this.stamp.radius * CELL).floor();
    const cell = (x * 64 + y) * 64 + z;
    if (!this.hidden.has(cell)) {
      const way = point.clone().sub(this.eye);
      const hit = raycast(this.scene, new Ray(this.eye, way.clone().normalize()));
      this.hidden.set(cell, hit !== undefined && hit.distance < way.length() - SKIN);
    }
    return this.hidden.get(cell) as boolean;
  }
}
