import { definePlugin } from "../../plugin/index.ts";
import { templateLoaders } from "../../project/index.ts";
import { readModel } from "./read-model.ts";

export const MODEL_SUFFIXES = [".glb", ".gltf"];

export const modelSchema = definePlugin({
  id: "models/schema",
  activate: (context) =>
    context.add(templateLoaders, { id: "gltf", suffixes: MODEL_SUFFIXES, space: "3d", load: readModel }),
});
