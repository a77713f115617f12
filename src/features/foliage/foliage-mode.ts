import { defineCommand, type Editor } from "../../editor/index.ts";
import { raycast } from "../../scene/index.ts";
import { type BrushMode, brushOf } from "../brush/commands.ts";
import { requireFoliage } from "./foliage-targets.ts";
import { revisePlants, takeInstanceKey } from "./instance-keys.ts";
import { plantSelection } from "./plant-selection.ts";
import { erase, fill, paint, reapply, single } from "./planting-tools.ts";
import { select } from "./select-tool.ts";

export function isSelecting(editor: Editor): boolean {
  return editor.mode.value === foliageMode.id && brushOf(editor, foliageMode).tool.value === select;
}

export const deleteSelected = defineCommand({
  id: "foliage.delete",
  title: "Delete Selected Instances",
  needsBrowser: true,
  needsRest: true,
  disabled: (editor) =>
    isSelecting(editor) && editor.service(plantSelection).plants.length > 0
      ? undefined
      : "No instance is selected",
  run({ editor }) {
    const { plants } = editor.service(plantSelection);
    revisePlants(editor, requireFoliage(editor), plants, "Delete", () => "remove");
  },
});

export const foliageMode: BrushMode = {
  id: "foliage",
  title: "Foliage",
  icon: "foliage",
  chord: "Shift+V",
  brush: {
    radius: 8,
    strength: 1,
    falloff: [
      { time: 0, value: 1 },
      { time: 0.8, value: 1 },
      { time: 1, value: 0 },
    ],
  },
  tools: [paint, single, fill, erase, reapply, select],
  // Otherwise these would delete the selected node, which is often the terrain.
  keys: ["Delete", "Backspace"].map((chord) => ({ chord, command: deleteSelected.id })),
  keyDown: (editor, input) => isSelecting(editor) && takeInstanceKey(editor, input),
  surfaceAt: ({ tab }, ray) => raycast(tab.scene, ray),
  whyMissed: () => "Foliage needs a surface to grow on, and there is none under the brush",
};
