import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type ResourceMaterialBuilder, resourceMaterialBuilders } from "../../render/index.ts";
import { Material } from "./schema.ts";
import { SurfaceMaterial } from "./surface-material.ts";

export { METRE_FUNCTIONS } from "./tiling-shader.ts";

export const surfaceBuilder: ResourceMaterialBuilder = {
  type: Material.name,
  create: () => new SurfaceMaterial(),
  update(material, resource, context) {
    (material as SurfaceMaterial).show(readValues(Material, resource), context);
    return material;
  },
};

export const materialDraw = definePlugin({
  id: "materials/draw",
  activate: (context) => context.add(resourceMaterialBuilders, surfaceBuilder),
});
