import { definePlugin } from "../../plugin/index.ts";
import { nodeDrawers } from "../../render/index.ts";
import { Terrain, terrainSchema } from "./schema.ts";
import { TerrainDrawing } from "./terrain-drawing.ts";

export const terrainDraw = definePlugin({
  id: "terrain/draw",
  requires: [terrainSchema.id],
  activate: (context) =>
    context.add(nodeDrawers, { component: Terrain.name, create: (node) => new TerrainDrawing(node) }),
});
