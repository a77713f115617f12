import { definePlugin } from "../../plugin/index.ts";
import { defineLightSource, lightSources } from "../../render/index.ts";
import { DirectionalLight, PointLight, SpotLight } from "./schema.ts";

export const lightDraw = definePlugin({
  id: "lights/draw",
  activate(context) {
    context.add(
      lightSources,
      defineLightSource(DirectionalLight, (values) => ({ kind: "directional", ...values })),
      defineLightSource(PointLight, (values) => ({ kind: "point", ...values })),
      defineLightSource(SpotLight, (values) => ({ kind: "spot", ...values })),
    );
  },
});
