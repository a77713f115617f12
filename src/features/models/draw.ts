import { definePlugin } from "../../plugin/index.ts";
import { embeddedMaterialBuilders } from "../../render/index.ts";
import type { MaterialLoader } from "./material-loader.ts";
import { MODEL_MATERIAL, type ModelMaterial } from "./model-material.ts";

export const modelDraw = definePlugin({
  id: "models/draw",
  activate(context) {
    // A level of plain shapes never downloads three's loaders.
    let loader: Promise<MaterialLoader> | undefined;
    context.add(embeddedMaterialBuilders, {
      embedded: MODEL_MATERIAL,
      async build(source, renderer) {
        loader ??= import("./material-loader.ts").then(({ MaterialLoader }) => new MaterialLoader());
        return (await loader).load(source as ModelMaterial, renderer);
      },
    });
    context.onDispose(() => void loader?.then((loaded) => loaded.dispose()));
  },
});
