import { componentTypes, resourceTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { meshSources } from "../../scene/index.ts";
import { Breakable, Fracture } from "./fracture.ts";
import { Shard, shardMeshes } from "./shard.ts";

export const fractureSchema = definePlugin({
  id: "fracture/schema",
  activate(context) {
    context.add(resourceTypes, Fracture);
    context.add(componentTypes, Breakable, Shard);
    context.add(meshSources, shardMeshes);
  },
});
