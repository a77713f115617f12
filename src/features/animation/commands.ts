import { amenders, checks, commands } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { gltfSceneWriters } from "../../project/index.ts";
import { assetFactories } from "../asset-files/commands.ts";
import { animatorCheck } from "./checks.ts";
import { clipCommands } from "./clip-commands.ts";
import { followRenames } from "./follow-renames.ts";
import { clipWriter } from "./gltf-clips.ts";
import { graphFactory } from "./graph-factory.ts";
import { animationSchema } from "./schema.ts";

export const animationCommands = definePlugin({
  id: "animation/commands",
  requires: [animationSchema.id, "resources/commands"],
  activate(context) {
    context.add(commands, ...clipCommands);
    context.add(assetFactories, graphFactory);
    context.add(checks, animatorCheck);
    context.add(amenders, followRenames);
    context.add(gltfSceneWriters, clipWriter);
  },
});
