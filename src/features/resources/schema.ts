import { definePlugin } from "../../plugin/index.ts";
import { assetLoaders } from "../../project/index.ts";
import { resourceFileLoader } from "./resource-files.ts";

export const resourceSchema = definePlugin({
  id: "resources/schema",
  activate: (context) => context.add(assetLoaders, resourceFileLoader),
});
