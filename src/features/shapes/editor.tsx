import { titleCase } from "../../document/index.ts";
import { handleProviders, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { faceHandles } from "./face-handles.ts";
import { Shape } from "./schema.ts";

export const shapeEditor = definePlugin({
  id: "shapes/editor",
  requires: ["shapes/schema", "nodes/commands"],
  activate(context) {
    context.add(handleProviders, faceHandles);
    for (const kind of Shape.fields.kind.values ?? []) {
      context.add(
        menuItems,
        createMenuItem("2 shapes", kind, { name: titleCase(kind), components: { Shape: { kind } } }),
      );
    }
  },
});
