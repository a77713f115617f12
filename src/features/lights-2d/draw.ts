import { srgbChannels } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineFlatLightSource, flatLightSources } from "../../render/index.ts";
import { lightBitmap, PointLight2D } from "./schema.ts";

const pointLight = defineFlatLightSource(PointLight2D, (values, assets) => {
  const { color, energy, textureScale } = values;
  const bitmap = lightBitmap(values, assets);
  const tint = [...srgbChannels(color), energy] as const;
  return { bitmap, width: bitmap.width * textureScale, height: bitmap.height * textureScale, tint };
});

export const light2dDraw = definePlugin({
  id: "lights-2d/draw",
  activate: (context) => context.add(flatLightSources, pointLight),
});
