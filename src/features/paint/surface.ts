import { type BufferAttribute, Matrix3, Matrix4, type Triangle, Vector3 } from "three";
import {
  applyPartTransform,
  type MeshPart,
  PLACEHOLDER_PARTS,
  type SceneNode,
  StrokeGeometry,
} from "../../scene/index.ts";

export function takesPaint(part: MeshPart): boolean {
  return (
    !part.bulk && !part.picture && !(part.geometry instanceof StrokeGeometry) && part !== PLACEHOLDER_PARTS[0]
  );
}

export function cornerCount({ geometry }: MeshPart): number {
  return Math.floor((geometry.index ?? geometry.getAttribute("position")).count / 3) * 3;
}

function haveOneShape(part: MeshPart, other: MeshPart | undefined): boolean {
  return (
    part.geometry === other?.geometry &&
    part.matrix === other.matrix &&
    part.doubleSided === other.doubleSided &&
    String(part.size) === String(other.size)
  );
}

/** All the triangles of a node that take paint, in its own space. Each has three corners of its own. */
export class Surface {
  readonly positions: Float32Array<ArrayBuffer>;
  readonly normals: Float32Array;
  /** Of the triangles. */
  readonly count: number;
  readonly isDoubleSided: boolean;

  constructor(readonly parts: readonly MeshPart[]) {
    this.count = parts.reduce((sum, part) => sum + cornerCount(part), 0) / 3;
    this.positions = new Float32Array(this.count * 9);
    this.normals = new Float32Array(this.count * 9);
    this.isDoubleSided = parts.some(({ doubleSided }) => doubleSided);
    let first = 0;
    for (const part of parts) {
      this.read(part, first);
      first += cornerCount(part);
    }
  }

  /** The sum of its corners' normals. Unlike their order, it says where the outside is in a mirrored part too. */
  facingOf(triangle: number, target: Vector3): Vector3 {
    const sum = (at: number): number =>
      (this.normals[at] as number) + (this.normals[at + 3] as number) + (this.normals[at + 6] as number);
    return target.set(sum(triangle * 9), sum(triangle * 9 + 1), sum(triangle * 9 + 2));
  }

  private read(part: MeshPart, first: number): void {
    const { index, attributes } = part.geometry;
    const matrix = applyPartTransform(new Matrix4(), part);
    const [forNormals, vector] = [new Matrix3().getNormalMatrix(matrix), new Vector3()];
    for (let corner = 0, count = cornerCount(part); corner < count; corner++) {
      const [vertex, at] = [index?.getX(corner) ?? corner, (first + corner) * 3];
      vector.fromBufferAttribute(attributes.position as BufferAttribute, vertex);
      vector.applyMatrix4(matrix).toArray(this.positions, at);
      if (attributes.normal)
        vector
          .fromBufferAttribute(attributes.normal, vertex)
          .applyNormalMatrix(forNormals)
          .toArray(this.normals, at);
    }
  }
}

export function triangleAt(positions: Float32Array, index: number, target: Triangle): Triangle {
  target.a.fromArray(positions, index * 9);
  target.b.fromArray(positions, index * 9 + 3);
  target.c.fromArray(positions, index * 9 + 6);
  return target;
}

const surfaces = new WeakMap<SceneNode, Surface>();

/** The same object for as long as the node has the same shape. */
export function surfaceOf(node: SceneNode): Surface {
  const [known, parts] = [surfaces.get(node), node.parts.filter(takesPaint)];
  if (known?.parts.length === parts.length && parts.every((part, at) => haveOneShape(part, known.parts[at])))
    return known;
  const surface = new Surface(parts);
  surfaces.set(node, surface);
  return surface;
}
