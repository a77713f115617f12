import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { own, readValues, type ValuesOf, type Vec3 } from "../../document/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { cellsOf } from "./cells.ts";
import { Breakable, type FractureValues } from "./fracture.ts";
import type { ShardSurface } from "./shard.ts";
import { shardSurfaces } from "./shard-surfaces.ts";
import { measure } from "./shell.ts";
import { surfacesOf, type Whole, wholeOf } from "./whole.ts";

export interface Piece {
  /** Its centre of mass, in the whole's space. Its surfaces lie about that. */
  readonly centre: Vector3;
  readonly volume: number;
  readonly surfaces: ShardSurface[];
}

export function breakableOf({ record }: SceneNode): ValuesOf<typeof Breakable.fields> {
  return readValues(Breakable, own(record.components, Breakable.name));
}

/** Where a node is and how it is turned. Its scale goes into the pieces, which must keep their form as they tumble. */
export function frameOf(node: SceneNode): { matrix: Matrix4; rotation: Vec3 } {
  const [position, turn] = [new Vector3(), new Quaternion()];
  node.worldMatrix().decompose(position, turn, new Vector3());
  const { x, y, z } = new Euler().setFromQuaternion(turn.normalize(), "YXZ");
  const { radToDeg } = MathUtils;
  return {
    matrix: new Matrix4().compose(position, turn, new Vector3(1, 1, 1)),
    rotation: [radToDeg(x), radToDeg(y), radToDeg(z)],
  };
}

/** In the node's frame. Throws if it can't be broken. */
export function wholeOfNode(node: SceneNode): Whole {
  return wholeOf(surfacesOf(node, frameOf(node).matrix.invert()), node.label);
}

export function piecesOf(scene: Scene, whole: Whole, values: FractureValues): Piece[] {
  // Cuts add points, and the whole may be cut again.
  return cellsOf({ ...whole, points: [...whole.points] }, values).flatMap((cell) => {
    const { volume, centre } = measure(cell);
    if (volume <= whole.volume * 1e-9) return [];
    return { volume, centre, surfaces: shardSurfaces(scene, whole, cell, centre, values.inside) };
  });
}
