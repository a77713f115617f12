import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { Block } from "../../scene/index.ts";
import { type Surface, triangleAt } from "./surface.ts";

export interface ColoredTriangles {
  readonly positions: Float32Array<ArrayBuffer>;
  /** Four bytes for each corner. */
  readonly colors: Block;
}

/** A corner looks for its colour this share of the way into its triangle, so that it finds its own side of an edge. */
const INSET = 1e-3;
/** Keeps the far face of a wall from being taken for the near one. */
const MOST_TURNED = -0.5;

export function haveSamePositions(one: Float32Array, other: Float32Array): boolean {
  return one.length === other.length && one.every((value, at) => value === other[at]);
}

/** For each corner, the first that is in the same place. */
function jointsOf(positions: Float32Array): Float32Array {
  const firsts = new Map<string, number>();
  return Float32Array.from({ length: positions.length / 3 }, (_, corner) => {
    const key = positions.subarray(corner * 3, corner * 3 + 3).join();
    if (!firsts.has(key)) firsts.set(key, corner);
    return firsts.get(key) as number;
  });
}

/** True if vertices have at most been moved. */
function areJoinedAlike(one: Float32Array, other: Float32Array): boolean {
  if (one.length !== other.length) return false;
  return haveSamePositions(one, other) || haveSamePositions(jointsOf(one), jointsOf(other));
}

/** The old triangle that is nearest to a point and does not face the other way, with the point's shares of its corners. */
function nearestOn(tree: MeshBVH, point: Vector3, facing: Vector3, shares: Vector3): number | undefined {
  const [closest, normal] = [new Vector3(), new Vector3()];
  let least = Infinity;
  let nearest: number | undefined;
  tree.shapecast({
    boundsTraverseOrder: (box) => box.distanceToPoint(point),
    intersectsBounds: (box) => box.distanceToPoint(point) < least,
    intersectsTriangle(triangle, index) {
      const distance = triangle.closestPointToPoint(point, closest).distanceTo(point);
      if (!(distance < least) || triangle.getNormal(normal).dot(facing) < MOST_TURNED) return false;
      if (!triangle.getBarycoord(closest, normal)) return false;
      [least, nearest] = [distance, index];
      shares.copy(normal);
      return false;
    },
  });
  return nearest;
}

/** Corners keep their colours while the mesh is joined as it was. Otherwise each takes that of the nearest old point. */
export function carryColors(old: ColoredTriangles, { positions, count }: Surface): Block {
  if (areJoinedAlike(old.positions, positions)) return old.colors;
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(old.positions, 3));
  const [tree, colors] = [new MeshBVH(geometry, { indirect: true }), new Uint8Array(count * 12)];
  const [triangle, middle, facing, shares] = [new Triangle(), new Vector3(), new Vector3(), new Vector3()];
  for (let index = 0; index < count; index++) {
    triangleAt(positions, index, triangle).getNormal(facing);
    triangle.getMidpoint(middle);
    [triangle.a, triangle.b, triangle.c].forEach((corner, place) => {
      const from = nearestOn(tree, corner.lerp(middle, INSET), facing, shares);
      for (let channel = 0; from !== undefined && channel < 4; channel++) {
        const at = (offset: number): number => old.colors[from * 12 + offset + channel] as number;
        colors[index * 12 + place * 4 + channel] = Math.round(
          shares.x * at(0) + shares.y * at(4) + shares.z * at(8),
        );
      }
    });
  }
  return colors;
}
