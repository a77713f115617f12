import {
  type Box3,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Sphere,
} from "three";

/**
 * An instanced mesh whose matrices are in world space.
 *
 * Three chooses the winding of triangles per object, not per instance. So mirrored instances go in a mesh
 * that is itself mirrored in X, and their own matrices have that mirror taken out.
 */
export class InstanceMesh extends InstancedMesh {
  constructor(
    geometry: BufferGeometry,
    material: Material,
    readonly capacity: number,
    private readonly mirrored: boolean,
  ) {
    // A count of zero skips three's pass that fills every matrix with the identity.
    super(geometry, material, 0);
    this.instanceMatrix = new InstancedBufferAttribute(new Float32Array(capacity * 16), 16).setUsage(
      DynamicDrawUsage,
    );
    this.boundingSphere = new Sphere();
    this.matrixAutoUpdate = false;
    this.matrixWorldAutoUpdate = false;
    if (mirrored) this.matrixWorld.makeScale(-1, 1, 1);
  }

  get matrices(): Float32Array {
    return this.instanceMatrix.array as Float32Array;
  }

  /** `affine` is the upper three rows of the matrix, by column. */
  writeMatrix(index: number, affine: Float64Array): void {
    const { matrices } = this;
    const flip = this.mirrored ? -1 : 1;
    for (let column = 0; column < 4; column++) {
      const to = index * 16 + column * 4;
      matrices[to] = (affine[column * 3] as number) * flip;
      matrices[to + 1] = affine[column * 3 + 1] as number;
      matrices[to + 2] = affine[column * 3 + 2] as number;
      matrices[to + 3] = column === 3 ? 1 : 0;
    }
  }

  /** Has the instances from `first` to `last` sent to the GPU with the next draw. */
  upload(first: number, last: number): void {
    const attribute = this.instanceMatrix;
    // Three clears the ranges only when it uploads, which it never does for a mesh that is out of view.
    const [waiting] = attribute.updateRanges;
    const start = Math.min(first * 16, waiting?.start ?? Infinity);
    const end = Math.max((last + 1) * 16, waiting ? waiting.start + waiting.count : 0);
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(start, end - start);
    attribute.needsUpdate = true;
  }

  setWorldBounds(bounds: Box3): void {
    const sphere = bounds.getBoundingSphere(this.boundingSphere as Sphere);
    if (this.mirrored) sphere.center.x *= -1;
  }

  discard(): void {
    this.removeFromParent();
    this.dispose();
  }
}

/** Room for `count` instances and some more, so that adding one rarely needs a new buffer. */
export function capacityFor(count: number): number {
  return count === 1 ? 1 : count + 4 + (count >> 3);
}
