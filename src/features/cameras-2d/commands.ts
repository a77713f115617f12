import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type GltfComponentWriter, gltfComponentWriters } from "../../project/index.ts";
import { Camera2D, camera2dSchema } from "./schema.ts";

/** A glTF camera sees only what is ahead of it, so it stands back from the plane of the scene. */
const STAND_OFF = 1000;

const writer: GltfComponentWriter = {
  component: Camera2D.name,
  write(stored, target, output) {
    const { size, zoom } = readValues(Camera2D, stored);
    const camera = output.document
      .createCamera(target.getName())
      .setType("orthographic")
      .setXMag(size[0] / zoom / 2)
      .setYMag(size[1] / zoom / 2)
      .setZNear(0)
      .setZFar(2 * STAND_OFF);
    output.addHolder(target, "Camera").setTranslation([0, 0, STAND_OFF]).setCamera(camera);
  },
};

export const camera2dCommands = definePlugin({
  id: "cameras-2d/commands",
  requires: [camera2dSchema.id],
  activate: (context) => context.add(gltfComponentWriters, writer),
});
