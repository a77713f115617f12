import { Matrix3, type Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import type { GltfProjection, ProjectionPlane } from "../../project/index.ts";
import type { BakedPart } from "./bake-part.ts";

const MOST_SHORT_INDICES = 65535;
const [first, second, third] = [new Vector3(), new Vector3(), new Vector3()];

/** The plane of each vertex. One whose triangles face several planes gets a twin for each further one. */
class VertexPlanes {
  readonly planes: (ProjectionPlane | undefined)[];
  /** For each twin, the vertex that it copies. */
  readonly originals: number[] = [];
  private readonly nextTwin = new Map<number, number>();

  constructor(count: number) {
    this.planes = Array.from({ length: count });
  }

  claim(vertex: number, plane: ProjectionPlane): number {
    let found = vertex;
    this.planes[found] ??= plane;
    while (this.planes[found] !== plane) {
      if (!this.nextTwin.has(found)) {
        this.nextTwin.set(found, this.planes.push(plane) - 1);
        this.originals.push(vertex);
      }
      found = this.nextTwin.get(found) as number;
    }
    return found;
  }

  /** Gives `values` itself if there are no twins, so that it is still stored once. */
  extend(values: Float32Array, size: number): Float32Array {
    if (this.originals.length === 0) return values;
    const extended = new Float32Array(this.planes.length * size);
    extended.set(values);
    this.originals.forEach((vertex, twin) => {
      extended.set(values.subarray(vertex * size, (vertex + 1) * size), values.length + twin * size);
    });
    return extended;
  }
}

/** By its corners' normals, as the view shades it. */
function facingOf({ positions, normals }: BakedPart, a: number, b: number, c: number): Vector3 {
  const source = normals ?? positions;
  first.fromArray(source, a * 3);
  second.fromArray(source, b * 3);
  third.fromArray(source, c * 3);
  return normals ? second.add(first).add(third) : second.sub(first).cross(third.sub(first));
}

function along([x, y, z]: Vec3, point: Vector3): number {
  return x * point.x + y * point.y + z * point.z;
}

function coordinatesOf(positions: Float32Array, { planes }: VertexPlanes, world: Matrix4): Float32Array {
  const uvs = new Float32Array(planes.length * 2);
  planes.forEach((plane, vertex) => {
    if (!plane) return;
    first.fromArray(positions, vertex * 3).applyMatrix4(world);
    uvs[vertex * 2] = along(plane[0], first);
    uvs[vertex * 2 + 1] = along(plane[1], first);
  });
  return uvs;
}

/** The part with texture coordinates for the place that `world` gives it. Each triangle takes one plane. */
export function projectUvs(part: BakedPart, projection: GltfProjection, world: Matrix4): BakedPart {
  const count = part.positions.length / 3;
  const corners = Array.from(part.indices ?? Array(count).keys());
  const vertices = new VertexPlanes(count);
  const forNormals = new Matrix3().getNormalMatrix(world);
  for (let start = 0; start + 2 < corners.length; start += 3) {
    const facing = facingOf(
      part,
      corners[start] as number,
      corners[start + 1] as number,
      corners[start + 2] as number,
    );
    const plane = projection.planeFacing(facing.applyNormalMatrix(forNormals));
    for (let at = start; at < start + 3; at++) corners[at] = vertices.claim(corners[at] as number, plane);
  }
  const positions = vertices.extend(part.positions, 3);
  const projected = coordinatesOf(positions, vertices, world);
  const own = projection.set === 1 && part.uvs ? vertices.extend(part.uvs, 2) : projected;
  const Indices = vertices.planes.length > MOST_SHORT_INDICES ? Uint32Array : Uint16Array;
  return {
    positions,
    normals: part.normals && vertices.extend(part.normals, 3),
    uvs: own,
    secondUvs: projection.set === 1 ? projected : undefined,
    colors: part.colors && { ...part.colors, values: vertices.extend(part.colors.values, part.colors.size) },
    indices: positions === part.positions ? part.indices : new Indices(corners),
  };
}
