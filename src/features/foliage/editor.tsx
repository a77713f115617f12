import {
  IconBucketDroplet,
  IconEraser,
  IconRefresh,
  IconSpray,
  IconTree,
  IconTrees,
} from "@tabler/icons-react";
import { commands } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type IconDrawing, icons } from "../../ui/index.ts";
import { addBrushInterface } from "../brush/editor.tsx";
import { foliageCommands } from "./commands.ts";
import { foliageMode } from "./foliage-mode.ts";
import { FoliagePanel } from "./foliage-panel.tsx";
import { addStarterPlants } from "./starter-plants.ts";

const DRAWINGS = {
  foliage: IconTrees,
  "foliage-paint": IconSpray,
  "foliage-single": IconTree,
  "foliage-fill": IconBucketDroplet,
  "foliage-erase": IconEraser,
  "foliage-reapply": IconRefresh,
};

export const foliageEditor = definePlugin({
  id: "foliage/editor",
  requires: [foliageCommands.id],
  activate(context) {
    for (const [name, Svg] of Object.entries(DRAWINGS)) context.add(icons, { name, Svg } as IconDrawing);
    context.add(commands, addStarterPlants);
    addBrushInterface(context, foliageMode, FoliagePanel);
  },
});
