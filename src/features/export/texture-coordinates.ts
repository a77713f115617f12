import type { Document, Material, Primitive } from "@gltf-transform/core";

/** The sets of texture coordinates that a material's textures follow. */
export function coordinateSetsOf(material: Material | undefined): number[] {
  return [
    material?.getBaseColorTextureInfo(),
    material?.getNormalTextureInfo(),
    material?.getMetallicRoughnessTextureInfo(),
    material?.getEmissiveTextureInfo(),
    material?.getOcclusionTextureInfo(),
  ].flatMap((info) => (info ? [info.getTexCoord()] : []));
}

/** glTF allows no texture on a set that the primitive lacks. Its first set stands in, or else zeros as in the view. */
export function addMissingCoordinates(document: Document, primitive: Primitive): void {
  const last = Math.max(-1, ...coordinateSetsOf(primitive.getMaterial() ?? undefined));
  const count = primitive.getAttribute("POSITION")?.getCount() ?? 0;
  for (let set = 0; set <= last; set++) {
    if (primitive.getAttribute(`TEXCOORD_${set}`)) continue;
    const standIn =
      primitive.getAttribute("TEXCOORD_0") ??
      document
        .createAccessor("", document.getRoot().listBuffers()[0])
        .setType("VEC2")
        .setArray(new Float32Array(count * 2));
    primitive.setAttribute(`TEXCOORD_${set}`, standIn);
  }
}
