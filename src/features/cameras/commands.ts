import { MathUtils } from "three";
import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type GltfComponentWriter, gltfComponentWriters } from "../../project/index.ts";
import { Camera, cameraSchema } from "./schema.ts";

/** Our cameras take the shape of their window, but glTF's orthographic one must state a width. */
const ORTHOGRAPHIC_ASPECT = 16 / 9;

const writer: GltfComponentWriter = {
  component: Camera.name,
  write(stored, target, output) {
    const { projection, fov, height, near, far } = readValues(Camera, stored);
    const validFar = far > near ? far : near * 2;
    if (validFar !== far)
      output.warn(`${target.getName()}: Far is not beyond Near, and is exported as ${validFar}.`);
    const holder = target.getCamera() ? output.addHolder(target, "Camera") : target;
    const camera = output.document
      .createCamera(holder.getName())
      .setType(projection)
      .setZNear(near)
      .setZFar(validFar);
    if (projection === "perspective") camera.setYFov(MathUtils.degToRad(fov));
    else camera.setYMag(height / 2).setXMag((height / 2) * ORTHOGRAPHIC_ASPECT);
    holder.setCamera(camera);
  },
};

export const cameraCommands = definePlugin({
  id: "cameras/commands",
  requires: [cameraSchema.id],
  activate: (context) => context.add(gltfComponentWriters, writer),
});
