import { componentTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineMeshSource, loadBlocks, meshSources, NO_PARTS } from "../../scene/index.ts";
import { Paint } from "./component.ts";

export const paintSchema = definePlugin({
  id: "paint/schema",
  activate(context) {
    context.add(componentTypes, Paint);
    // It has no parts. Asking for its blocks makes others wait for them, and has the node drawn again when they come.
    context.add(
      meshSources,
      defineMeshSource(Paint, ({ texels, vertices }, assets) => {
        for (const grid of [texels, vertices]) loadBlocks(assets, grid);
        return NO_PARTS;
      }),
    );
  },
});
