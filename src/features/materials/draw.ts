import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { GridMaterial, resourceMaterialBuilders } from "../../render/index.ts";
import { Material } from "./schema.ts";

export const materialDraw = definePlugin({
  id: "materials/draw",
  activate(context) {
    context.add(resourceMaterialBuilders, {
      type: Material.name,
      create: () => new GridMaterial(),
      update(material, resource) {
        const { color, emissive, roughness, metalness, opacity, grid } = readValues(Material, resource);
        const transparent = opacity < 1;
        if (transparent !== material.transparent) material.needsUpdate = true;
        const surface = material as GridMaterial;
        surface.setValues({
          color,
          emissive,
          roughness,
          metalness,
          opacity,
          transparent,
          depthWrite: !transparent,
        });
        surface.grid = grid;
      },
    });
  },
});
