import { newResourceFileId, resourceSuffix, writeResourceFile } from "../../document/index.ts";
import type { AssetFactory } from "../asset-files/commands.ts";
import { AnimationGraph } from "./animator.ts";
import { FIRST_GRAPH } from "./state-rules.ts";

const { name: type, title, icon } = AnimationGraph;

export const graphFactory: AssetFactory = {
  ...{ type, title, icon },
  suffix: resourceSuffix(type),
  content: (registry) =>
    writeResourceFile(registry, { main: { id: newResourceFileId(), type, ...FIRST_GRAPH }, inline: [] }),
};
