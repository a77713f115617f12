import { definePlugin } from "../../plugin/index.ts";
import { meshCombiners, type Scene } from "../../scene/index.ts";
import { meshSchema } from "../meshes/schema.ts";
import { LiveBooleans } from "./live-booleans.ts";

const byScene = new WeakMap<Scene, LiveBooleans>();

export function booleansOf(scene: Scene): LiveBooleans {
  return byScene.get(scene) as LiveBooleans;
}

export const booleanSchema = definePlugin({
  id: "booleans/schema",
  requires: [meshSchema.id],
  activate(context) {
    context.add(meshCombiners, {
      id: "booleans",
      create(scene, refresh) {
        byScene.set(scene, new LiveBooleans(scene, refresh));
        return booleansOf(scene);
      },
    });
  },
});
