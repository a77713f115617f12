import { type BufferAttribute, type BufferGeometry, Matrix3, Matrix4, Vector3 } from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { applyPartTransform, CREASE_ATTRIBUTE, type MeshPart, type Picture } from "../../scene/index.ts";

/** A part's triangles in its node's own space. Arrays that baking left unchanged are the geometry's own. */
export interface BakedPart {
  readonly positions: Float32Array;
  readonly normals: Float32Array | undefined;
  readonly uvs: Float32Array | undefined;
  readonly secondUvs?: Float32Array | undefined;
  readonly colors: { readonly values: Float32Array; readonly size: number } | undefined;
  readonly indices: Uint16Array | Uint32Array | undefined;
}

const matrix = new Matrix4();
const forNormals = new Matrix3();
const vector = new Vector3();

export function bakePart(part: MeshPart): BakedPart {
  const geometry = part.mergeable ? indexed(part.geometry) : part.geometry;
  applyPartTransform(matrix.identity(), part);
  forNormals.getNormalMatrix(matrix);
  const normals = floatsOf(geometry, "normal");
  const colors = floatsOf(geometry, "color");
  const indices = geometry.index?.array as BakedPart["indices"];
  const positions = mapVectors(floatsOf(geometry, "position") ?? new Float32Array(), (point) =>
    point.applyMatrix4(matrix),
  );
  return {
    positions,
    normals: normals && mapVectors(normals, bakeNormal),
    uvs: part.picture ? regionCoordinates(part.picture, geometry) : floatsOf(geometry, "uv"),
    colors: colors && { values: colors, size: geometry.getAttribute("color").itemSize },
    indices: matrix.determinant() < 0 ? reversed(indices, positions.length / 3) : indices,
  };
}

/** The triangles of one face share their corners, once the creases that set them apart are left out. */
function indexed(geometry: BufferGeometry): BufferGeometry {
  return mergeVertices(geometry.clone().deleteAttribute(CREASE_ATTRIBUTE), 1e-7);
}

/** glTF counts from the top of an image, as a region does. */
function regionCoordinates({ bitmap, region }: Picture, geometry: BufferGeometry): Float32Array | undefined {
  const [left, top, width, height] = region;
  return floatsOf(geometry, "uv")?.map((share, index) =>
    index % 2 === 0 ? (left + share * width) / bitmap.width : (top + (1 - share) * height) / bitmap.height,
  );
}

/** glTF allows no normal of zero length, which a triangle with no area has. */
function bakeNormal(normal: Vector3): Vector3 {
  return normal.applyNormalMatrix(forNormals).lengthSq() > 0.5 ? normal : normal.set(0, 1, 0);
}

function floatsOf(geometry: BufferGeometry, name: string): Float32Array | undefined {
  if (!geometry.hasAttribute(name)) return undefined;
  const attribute = geometry.getAttribute(name) as BufferAttribute;
  const { array, count, itemSize } = attribute;
  if (array instanceof Float32Array && array.length === count * itemSize) return array;
  return Float32Array.from({ length: count * itemSize }, (_unused, index) =>
    attribute.getComponent(Math.floor(index / itemSize), index % itemSize),
  );
}

/** Gives `values` itself if nothing changed, so that boxes of every size share one set of normals. */
function mapVectors(values: Float32Array, change: (vector: Vector3) => Vector3): Float32Array {
  const result = new Float32Array(values.length);
  for (let start = 0; start < values.length; start += 3)
    change(vector.fromArray(values, start)).toArray(result, start);
  return result.every((value, index) => value === values[index]) ? values : result;
}

/** Mirroring turns triangles inside out. */
function reversed(indices: BakedPart["indices"], vertexCount: number): Uint32Array {
  return Uint32Array.from(indices ?? Array(vertexCount).keys()).reverse();
}
