import { IconCapsule, IconCone, IconStairs } from "@tabler/icons-react";
import { titleCase } from "../../document/index.ts";
import { handleProviders, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { icons, inspectorRows, pathIcon } from "../../ui/index.ts";
import { colliderRow } from "../meshes/editor.tsx";
import { createMenuItem } from "../nodes/commands.ts";
import { faceHandles } from "./face-handles.ts";
import { SHAPE_KINDS, Shape } from "./shape.ts";

export { boxFaceHandles } from "./face-handles.ts";

const DRAWINGS = {
  plane: "M8 8h14l-6 9H2z",
  wedge: "M3 19h18V6z",
  arch: "M4 20V4h16v16h-4v-7a4 4 0 0 0-8 0v7z",
  room: "M9 20H4V4h16v16h-6M9 20v-3M14 20v-3",
};

export const shapeEditor = definePlugin({
  id: "shapes/editor",
  requires: ["shapes/schema", "nodes/commands"],
  activate(context) {
    context.add(handleProviders, faceHandles);
    context.add(inspectorRows, colliderRow(Shape.name));
    for (const [name, Svg] of Object.entries({ cone: IconCone, capsule: IconCapsule, stairs: IconStairs }))
      context.add(icons, { name, Svg });
    for (const [name, path] of Object.entries(DRAWINGS)) context.add(icons, pathIcon(name, path));
    for (const kind of SHAPE_KINDS)
      context.add(
        menuItems,
        createMenuItem("2 shapes", kind, { name: titleCase(kind), components: { Shape: { kind } } }),
      );
  },
});
