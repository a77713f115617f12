import { MathUtils } from "three";
import {
  circlePoints,
  defineVisualiser,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  visualisers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { BULB_GLYPH, SPOT_GLYPH, SUN_GLYPH } from "./glyphs.ts";
import { DirectionalLight, PointLight, SpotLight } from "./schema.ts";

const STROKE = { color: OVERLAY_COLORS.amber, width: 1.5 };
const FAINT = { ...STROKE, width: 1, opacity: 0.55 };

const sunRays = defineVisualiser(DirectionalLight, (_values, { origin, forward, camera, line }) => {
  const pixel = camera.metresPerPixel(origin);
  const ring = circlePoints(origin, forward, 22 * pixel, 32);
  line(ring, STROKE);
  for (const start of ring.filter((_, index) => index % 4 === 1)) {
    line([start, start.clone().addScaledVector(forward, 90 * pixel)], FAINT);
  }
});

const pointRange = defineVisualiser(PointLight, ({ range }, { origin, camera, line }) => {
  if (range > 0) line(circlePoints(origin, camera.forward, range), STROKE);
});

const spotCone = defineVisualiser(
  SpotLight,
  ({ range, innerAngle, outerAngle }, { origin, forward, line }) => {
    // The range is measured along the light's rays, so the rim comes nearer as the cone opens.
    const rim = (degrees: number): ReturnType<typeof circlePoints> => {
      const angle = MathUtils.degToRad(degrees);
      const length = range || SpotLight.fields.range.default;
      return circlePoints(
        origin.clone().addScaledVector(forward, length * Math.cos(angle)),
        forward,
        length * Math.sin(angle),
      );
    };
    const outer = rim(outerAngle);
    line(outer, STROKE);
    line(rim(Math.min(innerAngle, outerAngle)), FAINT);
    for (const point of outer.filter((_, index) => index % 16 === 8)) line([origin, point], STROKE);
  },
);

export const lightEditor = definePlugin({
  id: "lights/editor",
  requires: ["lights/schema", "nodes/commands"],
  activate(context) {
    context.add(visualisers, sunRays, pointRange, spotCone);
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
