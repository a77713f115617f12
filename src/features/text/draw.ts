import { DoubleSide, MeshBasicMaterial } from "three";
import { definePlugin } from "../../plugin/index.ts";
import { embeddedMaterialBuilders } from "../../render/index.ts";
import { TEXT_MATERIAL, type TextMaterial } from "./text-parts.ts";

/** Pulled towards the camera, so that a sign can lie on its wall. */
const ON_TOP = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };

export const textDraw = definePlugin({
  id: "text/draw",
  activate: (context) =>
    context.add(embeddedMaterialBuilders, {
      embedded: TEXT_MATERIAL,
      build: async (source) =>
        new MeshBasicMaterial({ color: (source as TextMaterial).color, side: DoubleSide, ...ON_TOP }),
    }),
});
