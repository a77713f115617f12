import { Box3, Matrix3, type Matrix4, type Sphere, Vector3 } from "three";
import type { SceneEdit, SceneTab } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";

/** One texel or corner. The object is used again for the next. */
export interface Spot {
  /** In the world. The normal points outwards. */
  readonly point: Vector3;
  readonly normal: Vector3;
  /** From `at` on: red, green and blue in sRGB and multiplied by alpha, and then alpha, each up to 255. */
  values: Float32Array;
  at: number;
}

/** Gives true if it may have changed the spot's values. */
export type Visit = (spot: Spot) => boolean;

/** One kind of paint on one node, for the length of a stroke. Its values are finer than a byte, so faint stamps add up. */
export abstract class Canvas {
  protected readonly spot: Spot = {
    point: new Vector3(),
    normal: new Vector3(),
    values: new Float32Array(),
    at: 0,
  };
  protected readonly world: Matrix4;
  protected readonly forNormals: Matrix3;

  constructor(
    protected readonly tab: SceneTab,
    readonly node: SceneNode,
  ) {
    this.world = node.worldMatrix();
    this.forNormals = new Matrix3().getNormalMatrix(this.world);
  }

  /** Visits at least the spots within a ball of the world, or all of them. */
  abstract visit(ball: Sphere | undefined, visit: Visit): void;

  /** True if the scene now holds other paint. */
  abstract flush(edit: SceneEdit): boolean;

  /** A box of the node's own space that holds the ball. */
  protected boxAround(ball: Sphere | undefined): Box3 | undefined {
    return ball?.getBoundingBox(new Box3()).applyMatrix4(this.world.clone().invert());
  }
}

/** Rounds some values into bytes, and gives true if that changed any. What has no alpha has no colour. */
export function roundInto(bytes: Uint8Array, values: Float32Array): boolean {
  let hasChanged = false;
  for (let at = 0; at < values.length; at += 4) {
    const alpha = Math.round(values[at + 3] as number);
    if (alpha === 0 && bytes[at + 3] === 0) continue;
    for (let channel = at; channel < at + 4; channel++) {
      const byte = Math.min(Math.round(values[channel] as number), alpha);
      hasChanged ||= byte !== bytes[channel];
      bytes[channel] = byte;
    }
  }
  return hasChanged;
}
