import { menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fieldEditors } from "../../ui/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { LinesField } from "./lines-field.tsx";
import { Text, Text2D, textSchema } from "./schema.ts";

const GROUP = "8 text";
/** Off the ground, which would hide its lower half. */
const SOLID_TEXT = { name: "Text", position: [0, 1, 0], components: { [Text.name]: {} } };
const FLAT_TEXT = { name: "Text", components: { [Text2D.name]: {} } };

export const textMenus = definePlugin({
  id: "text/editor",
  requires: [textSchema.id, "fonts/editor", "nodes/commands"],
  activate(context) {
    context.add(fieldEditors, { kind: "string", name: "lines", Body: LinesField });
    // As two items with one command and label, the second would replace the first.
    context.add(menuItems, {
      menu: "create",
      group: GROUP,
      id: "text",
      generate: ({ tab }) => [createMenuItem(GROUP, "font", tab.scene.is2d ? FLAT_TEXT : SOLID_TEXT)],
    });
  },
});
