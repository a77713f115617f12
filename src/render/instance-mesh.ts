import {
  Box3,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Sphere,
} from "three";
import { geometryBounds, type MeshPart, type SceneNode, StrokeGeometry } from "../scene/index.ts";
import { shadowMaterialOf } from "./material-builders.ts";

export function isMirrored(node: SceneNode, { matrix }: MeshPart): boolean {
  return node.mirrored !== (matrix !== undefined && matrix.determinantAffine() < 0);
}

/** Writes a matrix, given as its upper three rows by column, in the form that an `InstanceMesh` holds. */
export function writeInstance(
  matrices: Float32Array,
  index: number,
  affine: Float64Array,
  mirrored: boolean,
): void {
  const flip = mirrored ? -1 : 1;
  for (let column = 0; column < 4; column++) {
    const to = index * 16 + column * 4;
    matrices[to] = (affine[column * 3] as number) * flip;
    matrices[to + 1] = affine[column * 3 + 1] as number;
    matrices[to + 2] = affine[column * 3 + 2] as number;
    matrices[to + 3] = column === 3 ? 1 : 0;
  }
}

export function copyInstance(from: Float32Array, fromIndex: number, to: Float32Array, toIndex: number): void {
  for (let element = 0; element < 16; element++)
    to[toIndex * 16 + element] = from[fromIndex * 16 + element] as number;
}

/**
 * An instanced mesh whose matrices are in world space.
 *
 * Three chooses the winding of triangles per object, not per instance. So mirrored instances go in a mesh
 * that is itself mirrored in X, and their own matrices have that mirror taken out.
 */
export class InstanceMesh extends InstancedMesh {
  /** Of the instances, in the mesh's own space. */
  private readonly bounds = new Box3();

  constructor(
    geometry: BufferGeometry,
    material: Material,
    readonly matrices: Float32Array,
    mirrored: boolean,
  ) {
    // A count of zero skips three's pass that fills every matrix with the identity.
    super(geometry, material, 0);
    this.instanceMatrix = new InstancedBufferAttribute(matrices, 16).setUsage(DynamicDrawUsage);
    this.customDepthMaterial = shadowMaterialOf(material);
    this.boundingSphere = new Sphere();
    this.matrixAutoUpdate = false;
    this.matrixWorldAutoUpdate = false;
    if (mirrored) this.matrixWorld.makeScale(-1, 1, 1);
    // Three has no instanced points or lines, but it picks what to draw by these flags and instances any of them.
    if (geometry instanceof StrokeGeometry) {
      const isLine = geometry.stroke === "lines";
      Object.assign(this, { isMesh: false, isPoints: !isLine, isLine, isLineSegments: isLine });
    }
  }

  get worldBounds(): Box3 {
    return this.bounds.clone().applyMatrix4(this.matrixWorld);
  }

  /** Call this when the matrices from `first` to `last` have changed, and `count` is up to date. */
  changed(first: number, last: number): void {
    const attribute = this.instanceMatrix;
    // Three clears the ranges only when it uploads, which it never does for a mesh that is out of view.
    const [waiting] = attribute.updateRanges;
    const start = Math.min(first * 16, waiting?.start ?? Infinity);
    const end = Math.max((last + 1) * 16, waiting ? waiting.start + waiting.count : 0);
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(start, end - start);
    attribute.needsUpdate = true;

    if (first === 0 && last === this.count - 1) this.bounds.makeEmpty();
    for (let axis = 0; axis < 3; axis++) this.growBounds(axis, first, last);
    this.bounds.getBoundingSphere(this.boundingSphere as Sphere);
  }

  discard(): void {
    this.removeFromParent();
    this.dispose();
  }

  /** It reads the matrices and not the nodes: they lie together in memory, and the nodes are scattered over it. */
  private growBounds(axis: number, first: number, last: number): void {
    const { matrices, bounds } = this;
    const { min, max } = geometryBounds(this.geometry);
    const [middleX, middleY, middleZ] = [(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2];
    const [halfX, halfY, halfZ] = [max.x - middleX, max.y - middleY, max.z - middleZ];
    let low = bounds.min.getComponent(axis);
    let high = bounds.max.getComponent(axis);
    for (let at = first * 16 + axis, end = (last + 1) * 16; at < end; at += 16) {
      const x = matrices[at] as number;
      const y = matrices[at + 4] as number;
      const z = matrices[at + 8] as number;
      const centre = x * middleX + y * middleY + z * middleZ + (matrices[at + 12] as number);
      const reach = Math.abs(x) * halfX + Math.abs(y) * halfY + Math.abs(z) * halfZ;
      if (centre - reach < low) low = centre - reach;
      if (centre + reach > high) high = centre + reach;
    }
    bounds.min.setComponent(axis, low);
    bounds.max.setComponent(axis, high);
  }
}

/** Room for `count` instances and some more, so that adding one rarely needs a new buffer. */
export function capacityFor(count: number): number {
  return count === 1 ? 1 : count + 4 + (count >> 4);
}
