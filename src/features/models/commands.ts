import { whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  gltfComponentWriters,
  gltfInstanceWriters,
  gltfMaterialWriters,
  importers,
} from "../../project/index.ts";
import { modelInstanceWriter, modelMaterialWriter, morphWriter } from "./model-export.ts";
import { modelImporters } from "./model-importers.ts";
import { recordInnerIds } from "./record-ids.ts";
import { modelSchema } from "./schema.ts";

export const modelCommands = definePlugin({
  id: "models/commands",
  requires: [modelSchema.id, "images/schema"],
  activate(context) {
    context.add(importers, ...modelImporters);
    context.add(gltfInstanceWriters, modelInstanceWriter);
    context.add(gltfComponentWriters, morphWriter);
    context.add(gltfMaterialWriters, modelMaterialWriter);
    whileEditing(context, recordInnerIds);
  },
});
