import { type Accessor, type Document, ImageUtils, type Primitive, type Texture } from "@gltf-transform/core";
import { LONGEST_IMAGE_SIDE } from "../../document/index.ts";

/** An accessor's values as floats, with normalised integers scaled. It is the accessor's own array if it can be. */
export function floatsOf(accessor: Accessor): Float32Array<ArrayBuffer> {
  const array = accessor.getArray() ?? [];
  if (array instanceof Float32Array) return array as Float32Array<ArrayBuffer>;
  if (!accessor.getNormalized()) return Float32Array.from(array);
  const size = accessor.getElementSize();
  const floats = new Float32Array(array.length);
  const element: number[] = [];
  for (let index = 0; index < accessor.getCount(); index++) {
    floats.set(accessor.getElement(index, element), index * size);
  }
  return floats;
}

/**
 * Brings a model to glTF's plainest form, which needs no extension, and mends the small faults that real
 * files have. Drawing and export both start from the result. It throws the cause if the model is past mending.
 */
export function simplifyModel(document: Document, lose: (what: string) => void): void {
  const root = document.getRoot();
  for (const accessor of root.listAccessors()) {
    accessor.setSparse(false);
    if (/^Float(16|64)/.test(accessor.getArray()?.constructor.name ?? "")) makeFloat(accessor);
  }
  for (const mesh of root.listMeshes()) {
    for (const primitive of mesh.listPrimitives()) {
      if (isEmpty(primitive)) primitive.dispose();
      else simplifyPrimitive(primitive, mesh.getName() ? `the mesh "${mesh.getName()}"` : "a mesh");
    }
    if (mesh.listPrimitives().length === 0) mesh.dispose();
  }
  for (const texture of root.listTextures()) settleFormat(texture, lose);
}

function makeFloat(accessor: Accessor): void {
  accessor.setArray(floatsOf(accessor)).setNormalized(false);
}

function isEmpty(primitive: Primitive): boolean {
  return !primitive.getAttribute("POSITION")?.getCount() || primitive.getIndices()?.getCount() === 0;
}

function simplifyPrimitive(primitive: Primitive, name: string): void {
  const position = primitive.getAttribute("POSITION") as Accessor;
  const count = position.getCount();
  for (const holder of [primitive, ...primitive.listTargets()]) {
    for (const semantic of holder.listSemantics()) {
      const accessor = holder.getAttribute(semantic) as Accessor;
      if (accessor.getCount() !== count)
        throw new Error(`${name} does not have one ${semantic} for each vertex`);
      if (/^(POSITION|NORMAL|TANGENT|TEXCOORD_\d+)$/.test(semantic)) makeFloat(accessor);
    }
  }
  if (position.getType() !== "VEC3" || !floatsOf(position).every(Number.isFinite)) {
    throw new Error(`${name} has a position that is not three numbers`);
  }
  if (
    primitive
      .getIndices()
      ?.getArray()
      ?.some((index: number) => index >= count)
  ) {
    throw new Error(`${name} has an index beyond its ${count} vertices`);
  }
  for (const semantic of ["NORMAL", "TANGENT"]) {
    const directions = primitive.getAttribute(semantic);
    if (directions) makeUnitLength(floatsOf(directions), directions.getElementSize());
  }
  const colors = primitive.getAttribute("COLOR_0")?.getArray();
  if (colors instanceof Float32Array) clampToUnit(colors);
}

/** Compression leaves colours a little beyond the range that glTF allows. */
function clampToUnit(values: Float32Array): void {
  for (let at = 0; at < values.length; at++) values[at] = Math.min(Math.max(values[at] || 0, 0), 1);
}

/** Quantising leaves directions a little off, and degenerate triangles leave zeros. glTF allows neither. */
function makeUnitLength(values: Float32Array, stride: number): void {
  for (let start = 0; start < values.length; start += stride) {
    const [x, y, z] = [values[start] as number, values[start + 1] as number, values[start + 2] as number];
    const length = Math.sqrt(x * x + y * y + z * z);
    if (stride === 4) values[start + 3] = (values[start + 3] as number) < 0 ? -1 : 1;
    if (Math.abs(length - 1) < 1e-4) continue;
    values.set(
      length > 0 && Number.isFinite(length) ? [x / length, y / length, z / length] : [0, 1, 0],
      start,
    );
  }
}

/** Undefined for an image that is damaged, which only its decoder reports. */
function sizeOf(image: Uint8Array, format: string): readonly number[] | undefined {
  try {
    return ImageUtils.getSize(image, format) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Goes by an image's content, because its name and its declared type are often wrong. */
function settleFormat(texture: Texture, lose: (what: string) => void): void {
  const image = texture.getImage();
  const format = image && ImageUtils.getMimeType(image);
  const size = (format && sizeOf(image, format)) || [];
  if (format && size.every((side) => side <= LONGEST_IMAGE_SIDE)) {
    // Where an image came from must not make two equal materials differ.
    texture.setMimeType(format).setURI("");
    return;
  }
  const uri = texture.getURI();
  const name = texture.getName() || (/^data:/i.test(uri) ? "" : uri);
  const fault = format
    ? `is ${size.join(" × ")} pixels, past the limit of ${LONGEST_IMAGE_SIDE}`
    : "is not PNG, JPEG, WebP, AVIF or KTX2";
  lose(`${name ? `the image "${name}"` : "an image"} ${fault}, and is left out`);
  texture.dispose();
}
