import { definePlugin } from "../../plugin/index.ts";
import { gltfComponentWriters } from "../../project/index.ts";
import { light2dSchema, PointLight2D } from "./schema.ts";

export const light2dCommands = definePlugin({
  id: "lights-2d/commands",
  requires: [light2dSchema.id],
  activate(context) {
    context.add(gltfComponentWriters, {
      component: PointLight2D.name,
      write: (_stored, _target, output) =>
        output.warn("glTF has no 2D lights: their values are in extras, and sprites are exported unlit."),
    });
  },
});
