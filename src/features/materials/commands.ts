import type { Material as GltfMaterial } from "@gltf-transform/core";
import { Color } from "three";
import { findMisfits, type JsonObject, readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type GltfMaterialWriter, type GltfOutput, gltfMaterialWriters } from "../../project/index.ts";
import { DEFAULT_SURFACE } from "../../scene/index.ts";
import { Material, materialSchema } from "./schema.ts";

/** Files hold sRGB, and glTF's factors are linear. */
function linear(color: string): [number, number, number] {
  const { r, g, b } = new Color(color);
  return [r, g, b];
}

function createMaterial(name: string, stored: JsonObject, output: GltfOutput): GltfMaterial {
  const { color, opacity, roughness, metalness, emissive } = readValues(Material, stored);
  return output.document
    .createMaterial(name)
    .setBaseColorFactor([...linear(color), opacity])
    .setAlphaMode(opacity < 1 ? "BLEND" : "OPAQUE")
    .setRoughnessFactor(roughness)
    .setMetallicFactor(metalness)
    .setEmissiveFactor(linear(emissive));
}

const writer: GltfMaterialWriter = {
  id: "materials",
  write(source, output) {
    if (source === null) return createMaterial("Default", DEFAULT_SURFACE, output);
    if (!("type" in source) || source.type !== Material.name) return undefined;
    findMisfits(Material, source, undefined, (misfit) =>
      output.warn(`${misfit}, so its default is exported.`),
    );
    if (source.grid === true)
      output.warn("Grid lines are not carried: materials that have them keep their plain colour.");
    return createMaterial(typeof source.name === "string" ? source.name : source.id, source, output);
  },
};

export const materialCommands = definePlugin({
  id: "materials/commands",
  requires: [materialSchema.id],
  activate: (context) => context.add(gltfMaterialWriters, writer),
});
