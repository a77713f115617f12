import { commands, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { gltfComponentWriters, gltfSceneWriters, hasSuffix } from "../../project/index.ts";
import { addBrushMode, brushCommands } from "../brush/commands.ts";
import { terrainTextureLoader, terrainWriter } from "./gltf-terrain.ts";
import { create, exportHeightmap } from "./heightmap-commands.ts";
import { HEIGHTMAP_SUFFIXES } from "./heightmap-file.ts";
import { addLayer, fill, removeLayer } from "./layer-commands.ts";
import { terrainSchema } from "./schema.ts";
import { terrainMode } from "./terrain-mode.ts";

export const terrainCommands = definePlugin({
  id: "terrain/commands",
  requires: [terrainSchema.id, brushCommands.id],
  activate(context) {
    context.add(commands, create, exportHeightmap, addLayer, removeLayer, fill);
    addBrushMode(context, terrainMode);
    context.add(gltfComponentWriters, terrainWriter);
    context.add(gltfSceneWriters, terrainTextureLoader);
    context.add(
      menuItems,
      {
        menu: "create",
        group: "2 outdoors",
        label: "Terrain",
        icon: "terrain",
        command: create.id,
        shown: ({ tab }) => !tab.scene.is2d,
      },
      {
        menu: "asset",
        group: "1 use",
        label: "Create Terrain from Heightmap",
        icon: "terrain",
        command: create.id,
        args: ({ path }) => ({ heightmap: path }),
        shown: ({ tab }, { path = "" }) =>
          !tab.scene.is2d && HEIGHTMAP_SUFFIXES.some((suffix) => hasSuffix(path, suffix)),
      },
    );
  },
});
