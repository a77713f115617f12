import { menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fieldEditors } from "../../ui/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { LinesField } from "./lines-field.tsx";
import { Text, Text2D, textSchema } from "./schema.ts";

export const textMenus = definePlugin({
  id: "text/editor",
  requires: [textSchema.id, "fonts/editor", "nodes/commands"],
  activate(context) {
    context.add(fieldEditors, { kind: "string", name: "lines", Body: LinesField });
    context.add(
      menuItems,
      // Off the ground, which would hide its lower half.
      createMenuItem("8 text", "font", {
        name: "Text",
        position: [0, 1, 0],
        components: { [Text.name]: {} },
      }),
      createMenuItem("8 text", "font", { name: "Text", components: { [Text2D.name]: {} } }),
    );
  },
});
