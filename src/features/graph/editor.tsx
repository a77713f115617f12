import { commands, keyBindings } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { graphCommands, graphKeys } from "./graph-commands.ts";

export type { GraphViewState, NodePreviewProps } from "./view-context.ts";

/** The components are large, so a tool loads them as it opens. */
export function loadGraphViews(): Promise<GraphViews> {
  return import("./graph-views.ts");
}

export type GraphViews = typeof import("./graph-views.ts");

export const graphEditor = definePlugin({
  id: "graph/editor",
  requires: ["inspector/editor"],
  activate(context) {
    context.add(commands, ...graphCommands);
    context.add(keyBindings, ...graphKeys);
  },
});
