import { componentTypes, defineComponent, field, NODE_TYPE, own, readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";

/** Looks along the node's −Z. */
export const Camera = defineComponent({
  name: "Camera",
  icon: "camera",
  tint: "green",
  space: "3d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    projection: field.enum({ values: ["perspective", "orthographic"] }),
    fov: field.number({
      default: 60,
      min: 1,
      max: 179,
      step: 0.2,
      unit: "°",
      label: "Field of View",
      tooltip: "From top to bottom, in perspective",
    }),
    height: field.number({
      default: 10,
      min: 0.001,
      max: 1e6,
      step: 0.05,
      unit: "m",
      tooltip: "From top to bottom, if orthographic",
    }),
    near: field.number({ default: 0.1, min: 0.0001, max: 1e6, step: 0.005, unit: "m" }),
    far: field.number({ default: 1000, min: 0.001, max: 1e9, step: 1, unit: "m" }),
    active: field.boolean({
      unique: true,
      tooltip: "Marks the camera that the game looks through. A scene has one",
    }),
    texture: field.string({
      label: "Name",
      category: "Render to Texture",
      travels: false,
      tooltip: "With a name, a material whose Camera Texture has that name shows what this camera sees",
    }),
    textureSize: field.vec2({
      default: [512, 288],
      min: 1,
      max: 4096,
      step: 1,
      unit: "px",
      itemNames: ["W", "H"],
      label: "Size",
      category: "Render to Texture",
    }),
  },
});

/** Empty for a camera that renders to no texture. */
export function textureNameOf({ record }: SceneNode): string {
  return readValues(Camera, own(record.components, Camera.name)).texture;
}

export const cameraSchema = definePlugin({
  id: "cameras/schema",
  reserves: [Camera.name],
  activate: (context) => context.add(componentTypes, Camera),
});
