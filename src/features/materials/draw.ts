import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { resourceMaterialBuilders } from "../../render/index.ts";
import { Material } from "./schema.ts";
import { SurfaceMaterial } from "./surface-material.ts";

export const materialDraw = definePlugin({
  id: "materials/draw",
  activate(context) {
    context.add(resourceMaterialBuilders, {
      type: Material.name,
      create: () => new SurfaceMaterial(),
      update: (material, resource, drawContext) =>
        (material as SurfaceMaterial).show(readValues(Material, resource), drawContext),
    });
  },
});
