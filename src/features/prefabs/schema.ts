import { definePlugin } from "../../plugin/index.ts";
import { templateLoaders } from "../../project/index.ts";
import { prefabLoader } from "./prefab-template.ts";

export const prefabSchema = definePlugin({
  id: "prefabs/schema",
  activate: (context) => context.add(templateLoaders, prefabLoader),
});
