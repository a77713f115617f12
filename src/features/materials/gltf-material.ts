import type { Material as GltfMaterial, Texture, TextureInfo } from "@gltf-transform/core";
import { KHRMaterialsEmissiveStrength } from "@gltf-transform/extensions";
import { Color } from "three";
import { findMisfits, type JsonObject, readValues } from "../../document/index.ts";
import type { GltfMaterialWriter, GltfOutput } from "../../project/index.ts";
import { DEFAULT_SURFACE } from "../../scene/index.ts";
import { projectTextures, type SlotTexture } from "./gltf-projection.ts";
import { writeSlot } from "./gltf-textures.ts";
import { alphaModeOf, holdsColor, Material, SLOT_NAMES, type SlotName } from "./schema.ts";

const ATTACH: Record<SlotName, (material: GltfMaterial, texture: Texture) => TextureInfo | null> = {
  baseMap: (material, texture) => material.setBaseColorTexture(texture).getBaseColorTextureInfo(),
  normalMap: (material, texture) => material.setNormalTexture(texture).getNormalTextureInfo(),
  surfaceMap: (material, texture) =>
    material.setMetallicRoughnessTexture(texture).getMetallicRoughnessTextureInfo(),
  emissiveMap: (material, texture) => material.setEmissiveTexture(texture).getEmissiveTextureInfo(),
  occlusionMap: (material, texture) => material.setOcclusionTexture(texture).getOcclusionTextureInfo(),
};

/** Files hold sRGB, and glTF's factors are linear. */
function linear(color: string): [number, number, number] {
  const { r, g, b } = new Color(color);
  return [r, g, b];
}

function createMaterial(name: string, stored: JsonObject, output: GltfOutput): GltfMaterial {
  const values = readValues(Material, stored);
  const material = output.document
    .createMaterial(name)
    .setBaseColorFactor([...linear(values.color), values.opacity])
    .setAlphaMode(alphaModeOf(values))
    .setAlphaCutoff(values.cutoff)
    .setDoubleSided(values.doubleSided)
    .setRoughnessFactor(values.roughness)
    .setMetallicFactor(values.metalness)
    .setNormalScale(values.bumpiness)
    .setEmissiveFactor(linear(values.emissive));
  if (values.glow !== 1) {
    const strength = output.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(
      KHRMaterialsEmissiveStrength.EXTENSION_NAME,
      strength.setEmissiveStrength(values.glow),
    );
  }
  const textures = SLOT_NAMES.flatMap((slot): SlotTexture[] => {
    const info = writeSlot(
      values[slot],
      holdsColor(slot),
      (texture) => ATTACH[slot](material, texture),
      output,
    );
    return info ? [{ info, isTriplanar: values[slot].tiling === "triplanar" }] : [];
  });
  projectTextures(material, textures, values.grid, output);
  return material;
}

export const materialWriter: GltfMaterialWriter = {
  id: "materials",
  write(source, output, name) {
    if (source === null) return createMaterial(name, { ...DEFAULT_SURFACE, grid: true }, output);
    if (!("type" in source) || source.type !== Material.name) return undefined;
    findMisfits(Material, source, undefined, (misfit) =>
      output.warn(`${misfit}, so its default is exported.`),
    );
    return createMaterial(name, source, output);
  },
};
