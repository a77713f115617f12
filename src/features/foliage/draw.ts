import { definePlugin } from "../../plugin/index.ts";
import { nodeDrawers } from "../../render/index.ts";
import { FoliageDrawing } from "./foliage-drawing.ts";
import { Foliage, foliageSchema } from "./schema.ts";

export const foliageDraw = definePlugin({
  id: "foliage/draw",
  requires: [foliageSchema.id],
  activate: (context) =>
    context.add(nodeDrawers, {
      component: Foliage.name,
      create: (node, host) => new FoliageDrawing(node, host),
    }),
});
