import { handleProviders, menuItems, nodeIcons, visualisers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { BULB_GLYPH, SPOT_GLYPH, SUN_GLYPH } from "./glyphs.ts";
import { pointHandles, pointRange, spotCone, spotHandles, sunRays } from "./light-handles.ts";
import { DirectionalLight, PointLight, SpotLight } from "./schema.ts";

export const lightEditor = definePlugin({
  id: "lights/editor",
  requires: ["lights/schema", "nodes/commands"],
  activate(context) {
    context.add(visualisers, sunRays, pointRange, spotCone);
    context.add(handleProviders, pointHandles, spotHandles);
    context.add(
      nodeIcons,
      { component: DirectionalLight.name, glyph: SUN_GLYPH },
      { component: PointLight.name, glyph: BULB_GLYPH },
      { component: SpotLight.name, glyph: SPOT_GLYPH },
    );
    context.add(
      menuItems,
      createMenuItem("3 lights", "sun", {
        name: "Directional Light",
        position: [0, 4, 0],
        rotation: [-45, -55, 0],
        components: { DirectionalLight: {} },
      }),
      createMenuItem("3 lights", "bulb", {
        name: "Point Light",
        position: [0, 2, 0],
        components: { PointLight: {} },
      }),
      createMenuItem("3 lights", "spot", {
        name: "Spot Light",
        position: [0, 4, 0],
        rotation: [-90, 0, 0],
        components: { SpotLight: {} },
      }),
    );
  },
});
