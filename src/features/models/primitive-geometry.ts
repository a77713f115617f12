import { Primitive } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry } from "three";
import { floatsOf } from "./simplify-model.ts";

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

const ATTRIBUTE_NAMES = {
  POSITION: "position",
  NORMAL: "normal",
  TANGENT: "tangent",
  COLOR_0: "color",
  TEXCOORD_0: "uv",
  TEXCOORD_1: "uv1",
  TEXCOORD_2: "uv2",
  TEXCOORD_3: "uv3",
};

export function isSurface(primitive: Primitive): boolean {
  return [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode());
}

/** A primitive as separate triangles with normals. `pose` may replace attributes, but not write into them. */
export function geometryOf(primitive: Primitive, pose?: (geometry: BufferGeometry) => void): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [semantic, name] of Object.entries(ATTRIBUTE_NAMES)) {
    const accessor = primitive.getAttribute(semantic);
    if (accessor)
      geometry.setAttribute(name, new BufferAttribute(floatsOf(accessor), accessor.getElementSize()));
  }
  geometry.setIndex(
    new BufferAttribute(triangleIndices(primitive, geometry.getAttribute("position").count), 1),
  );
  pose?.(geometry);
  if (geometry.hasAttribute("normal")) return geometry;
  // glTF asks for flat shading where a file gives no normals.
  const flat = geometry.toNonIndexed();
  flat.computeVertexNormals();
  return flat;
}

/** Always a new array, because building a tree for rays may reorder it. */
function triangleIndices(primitive: Primitive, vertexCount: number): Uint16Array | Uint32Array {
  const given = primitive.getIndices()?.getArray();
  const length = given?.length ?? vertexCount;
  const mode = primitive.getMode();
  const triangles = mode === TRIANGLES ? Math.floor(length / 3) : Math.max(length - 2, 0);
  const indices = new (vertexCount > 0xffff ? Uint32Array : Uint16Array)(triangles * 3);
  for (let triangle = 0; triangle < triangles; triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const at = cornerIndex(mode, triangle, corner);
      indices[triangle * 3 + corner] = given ? (given[at] as number) : at;
    }
  }
  return indices;
}

function cornerIndex(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return triangle * 3 + corner;
  if (mode === TRIANGLE_FAN) return corner === 0 ? 0 : triangle + corner;
  // Every other triangle of a strip would face backwards.
  return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
}
