import { Primitive } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry } from "three";
import { StrokeGeometry } from "../../scene/index.ts";
import { floatsOf } from "./simplify-model.ts";

const { POINTS, LINES, LINE_LOOP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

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

/** Undefined for a surface. */
export function strokeOf(primitive: Primitive): StrokeGeometry["stroke"] | undefined {
  if ([TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode())) return undefined;
  return primitive.getMode() === POINTS ? "points" : "lines";
}

/**
 * A primitive as points, separate lines, or separate triangles with normals. `pose` may replace attributes, but
 * not write into them.
 */
export function geometryOf(primitive: Primitive, pose?: (geometry: BufferGeometry) => void): BufferGeometry {
  const stroke = strokeOf(primitive);
  const geometry = stroke ? new StrokeGeometry(stroke) : new BufferGeometry();
  for (const [semantic, name] of Object.entries(ATTRIBUTE_NAMES)) {
    const accessor = primitive.getAttribute(semantic);
    if (accessor)
      geometry.setAttribute(name, new BufferAttribute(floatsOf(accessor), accessor.getElementSize()));
  }
  const { count } = geometry.getAttribute("position");
  geometry.setIndex(new BufferAttribute((stroke ? strokeIndices : triangleIndices)(primitive, count), 1));
  pose?.(geometry);
  if (stroke || geometry.hasAttribute("normal")) return geometry;
  // glTF asks for flat shading where a file gives no normals.
  const flat = geometry.toNonIndexed();
  flat.computeVertexNormals();
  return flat;
}

function strokeIndices(primitive: Primitive, vertexCount: number): Uint32Array {
  const given = primitive.getIndices()?.getArray();
  const run = given ? Uint32Array.from(given) : new Uint32Array(vertexCount).map((_, index) => index);
  const mode = primitive.getMode();
  if (mode === POINTS) return run;
  if (mode === LINES) return run.subarray(0, run.length & ~1);
  const lines = mode === LINE_LOOP ? run.length : run.length - 1;
  return new Uint32Array(lines * 2).map((_, end) => run[((end + 1) >> 1) % run.length] as number);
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
