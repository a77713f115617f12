import {
  IconBucketDroplet,
  IconEraser,
  IconRefresh,
  IconSpray,
  IconTree,
  IconTrees,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { commands, modeName } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { CommandButton, type IconDrawing, icons, inspectorRows } from "../../ui/index.ts";
import { addBrushInterface } from "../brush/editor.tsx";
import { foliageCommands } from "./commands.ts";
import { Foliage } from "./component.ts";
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

/** The component has no fields to show, as its mode's panel edits it. */
function EditButton(): ReactNode {
  return <CommandButton command={modeName(foliageMode)} icon="foliage" label="Edit Plants" />;
}

export const foliageEditor = definePlugin({
  id: "foliage/editor",
  requires: [foliageCommands.id],
  activate(context) {
    for (const [name, Svg] of Object.entries(DRAWINGS)) context.add(icons, { name, Svg } as IconDrawing);
    context.add(commands, addStarterPlants);
    context.add(inspectorRows, { id: "foliage", component: Foliage.name, Body: EditButton });
    addBrushInterface(context, foliageMode, FoliagePanel);
  },
});
