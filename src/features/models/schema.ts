import { componentTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { cookers, templateLoaders } from "../../project/index.ts";
import { loadModel } from "./load-model.ts";
import { modelCooker } from "./model-cooker.ts";
import { MODEL_SETTINGS, MODEL_SUFFIXES } from "./model-settings.ts";
import { Morph } from "./morph.ts";

export { MODEL_SUFFIXES, Morph };

export const modelSchema = definePlugin({
  id: "models/schema",
  reserves: [],
  activate(context) {
    context.add(componentTypes, Morph);
    context.add(cookers, modelCooker);
    context.add(templateLoaders, {
      id: "gltf",
      suffixes: MODEL_SUFFIXES,
      space: "3d",
      settings: MODEL_SETTINGS,
      load: loadModel,
    });
  },
});
