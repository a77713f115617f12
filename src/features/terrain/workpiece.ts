import { Matrix3, type Matrix4, type Ray, Vector3 } from "three";
import type { SceneNode } from "../../scene/index.ts";
import type { BrushHit, Stamp } from "../brush/commands.ts";
import type { Ground } from "./ground.ts";
import { raycastGround } from "./ground-rays.ts";
import type { Area } from "./sheet.ts";

/** What one stamp covers. */
export interface Footprint {
  readonly area: Area;
  /** The stamp's centre, counted in samples. */
  readonly column: number;
  readonly row: number;
  /** The metres from the centre. */
  distanceTo(column: number, row: number): number;
  /** The brush's strength there, after its falloff. */
  weightAt(column: number, row: number): number;
}

/** A terrain as it stands in the world. A brush is measured in the world's metres, whatever the node's scale. */
export class Workpiece {
  readonly toWorld: Matrix4;
  readonly toLocal: Matrix4;
  /** The world's metres in a cell's width, in one unit of height, and in a cell's depth. */
  readonly metres: Vector3;

  constructor(
    readonly node: SceneNode,
    readonly ground: Ground,
  ) {
    this.toWorld = node.worldMatrix();
    this.toLocal = this.toWorld.clone().invert();
    this.metres = new Vector3()
      .setFromMatrixScale(this.toWorld)
      .multiply(new Vector3(ground.cellWidth, 1, ground.cellDepth));
  }

  /** Holes count as ground, or none could be refilled. */
  surfaceAt(ray: Ray): BrushHit | undefined {
    if (this.toWorld.determinant() === 0) return undefined;
    const hit = raycastGround(this.ground, ray.clone().applyMatrix4(this.toLocal), { fillsHoles: true });
    if (!hit) return undefined;
    const normal = hit.normal.applyNormalMatrix(new Matrix3().getNormalMatrix(this.toWorld));
    return { node: this.node, point: hit.point.applyMatrix4(this.toWorld), normal };
  }

  /** A point of the world as a column, a height and a row. */
  onGrid(point: Vector3): Vector3 {
    const { x, y, z } = point.clone().applyMatrix4(this.toLocal);
    return new Vector3(this.ground.columnAt(x), y, this.ground.rowAt(z));
  }

  footprintOf({ point, radius, strength, falloff }: Stamp): Footprint {
    const { x: column, z: row } = this.onGrid(point);
    const { x: width, z: depth } = this.metres;
    const area = this.ground.around({
      left: Math.min(Math.floor(column - radius / width), this.ground.across),
      top: Math.min(Math.floor(row - radius / depth), this.ground.down),
      right: Math.max(Math.ceil(column + radius / width), 0),
      bottom: Math.max(Math.ceil(row + radius / depth), 0),
    });
    const distanceTo = (x: number, z: number): number =>
      Math.sqrt(((x - column) * width) ** 2 + ((z - row) * depth) ** 2);
    return { area, column, row, distanceTo, weightAt: (x, z) => strength * falloff(distanceTo(x, z)) };
  }
}

export function forSamplesIn(area: Area, visit: (column: number, row: number) => void): void {
  for (let row = area.top; row <= area.bottom; row++)
    for (let column = area.left; column <= area.right; column++) visit(column, row);
}
