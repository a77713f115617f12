import { IconAperture, IconSphere } from "@tabler/icons-react";
import type { Vector3 } from "three";
import { own, readValues } from "../../document/index.ts";
import {
  defineHandleProvider,
  type Glyph,
  handleProviders,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  type Overlay,
  overlays,
  paintWorldLine,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { linesOfBox, type SceneNode, standingBoxCorners } from "../../scene/index.ts";
import { icons } from "../../ui/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { boxFaceHandles, shapeEditor } from "../shapes/editor.tsx";
import { ReflectionProbe, renderingSchema } from "./schema.ts";

const GLYPH: Glyph = {
  color: OVERLAY_COLORS.amber,
  rows: "..#####.. .#.....#. #..++...# #.+.....# #.+.....# #.......# ######### .#######. ..#####..".split(
    " ",
  ),
};
const MOST_OUTLINES = 50;

function cornersOf(node: SceneNode): Vector3[] {
  const { size } = readValues(ReflectionProbe, own(node.record.components, ReflectionProbe.name));
  return standingBoxCorners(node, size);
}

const probeBoxes: Overlay = {
  id: "reflection-probes",
  layer: 9,
  filter: "reach",
  paint({ tab: { scene, selection, camera } }, painter) {
    for (const node of selection.among(scene.withComponent(ReflectionProbe.name), MOST_OUTLINES))
      for (const line of linesOfBox(cornersOf(node)))
        paintWorldLine(painter, camera, line, { color: OVERLAY_COLORS.amber, width: 1.5 });
  },
};

export const renderingEditor = definePlugin({
  id: "rendering/editor",
  requires: [renderingSchema.id, shapeEditor.id, "nodes/commands"],
  activate(context) {
    context.add(
      icons,
      { name: "rendering", Svg: IconAperture },
      { name: "reflection-probe", Svg: IconSphere },
    );
    context.add(nodeIcons, { component: ReflectionProbe.name, glyph: GLYPH, outline: cornersOf });
    context.add(overlays, probeBoxes);
    context.add(
      handleProviders,
      defineHandleProvider(ReflectionProbe, ({ size }, handles) =>
        boxFaceHandles(ReflectionProbe, size, handles),
      ),
    );
    context.add(
      menuItems,
      createMenuItem("3 lights", "reflection-probe", {
        name: ReflectionProbe.title,
        components: { ReflectionProbe: {} },
      }),
    );
  },
});
