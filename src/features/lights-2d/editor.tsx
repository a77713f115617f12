import {
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  type Glyph,
  handleProviders,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  rectanglePoints,
  visualisers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { light2dSchema, lightBitmap, PointLight2D } from "./schema.ts";

const color = OVERLAY_COLORS.amber;

const GLYPH: Glyph = {
  color,
  rows: [
    "....#....",
    "....#....",
    "...###...",
    "..##+##..",
    "###+++###",
    "..##+##..",
    "...###...",
    "....#....",
    "....#....",
  ],
};

const reach = defineVisualiser(PointLight2D, (values, context) => {
  const { width, height } = lightBitmap(values, context.assets);
  const { textureScale } = values;
  context.line(rectanglePoints(context, width * textureScale, height * textureScale), { color, width: 1.5 });
});

const scaleHandle = defineHandleProvider(PointLight2D, (values, { origin, right, assets }) => {
  const halfWidth = lightBitmap(values, assets).width / 2;
  const value = values.textureScale;
  return [
    fieldHandle(PointLight2D, "textureScale", {
      value,
      position: origin.clone().addScaledVector(right, halfWidth * value),
      direction: right,
      from: origin,
      quantity: "scale",
      valueAfter: (distance) => value + distance / halfWidth,
    }),
  ];
});

export const light2dEditor = definePlugin({
  id: "lights-2d/editor",
  requires: [light2dSchema.id, "nodes/commands"],
  activate(context) {
    context.add(visualisers, reach);
    context.add(handleProviders, scaleHandle);
    context.add(nodeIcons, { component: PointLight2D.name, glyph: GLYPH });
    context.add(
      menuItems,
      createMenuItem("3 lights", "bulb", { name: "Point Light 2D", components: { PointLight2D: {} } }),
    );
  },
});
