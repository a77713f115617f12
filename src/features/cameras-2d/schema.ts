import { componentTypes, defineComponent, field, NODE_TYPE } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

/** Sees a rectangle of `size` divided by `zoom`, which is centred on the node and turns with it. */
export const Camera2D = defineComponent({
  name: "Camera2D",
  icon: "camera",
  tint: "green",
  space: "2d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    size: field.vec2({
      default: [1280, 720],
      min: 1,
      max: 65536,
      integer: true,
      step: 1,
      unit: "px",
      tooltip: "The width and height of the game's screen",
    }),
    zoom: field.number({
      default: 1,
      min: 0.001,
      max: 1000,
      step: 0.01,
      tooltip: "At 2, everything looks twice as large, and the camera sees half as far",
    }),
    active: field.boolean({
      unique: true,
      tooltip: "Marks the camera that the game looks through. A scene has one",
    }),
  },
});

export const camera2dSchema = definePlugin({
  id: "cameras-2d/schema",
  reserves: [Camera2D.name],
  activate: (context) => context.add(componentTypes, Camera2D),
});
