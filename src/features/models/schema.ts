import { definePlugin } from "../../plugin/index.ts";
import { templateLoaders } from "../../project/index.ts";
import { loadModel } from "./load-model.ts";
import { MODEL_SETTINGS } from "./model-settings.ts";

export const MODEL_SUFFIXES = [".glb", ".gltf", ".obj", ".stl", ".fbx"];

export const modelSchema = definePlugin({
  id: "models/schema",
  activate: (context) =>
    context.add(templateLoaders, {
      id: "gltf",
      suffixes: MODEL_SUFFIXES,
      space: "3d",
      settings: MODEL_SETTINGS,
      load: loadModel,
    }),
});
