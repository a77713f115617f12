import type { Ray } from "three";
import type { Editor } from "../../editor/index.ts";
import type { BrushMode, BrushTool } from "../brush/commands.ts";
import { flatten, holes, hydraulic, noise, sculpt, smooth, thermal } from "./height-tools.ts";
import { paint } from "./paint-tool.ts";
import { ramp } from "./ramp-tool.ts";
import { terrainAt, whyNoTerrain } from "./terrain-targets.ts";

function whyMissed(editor: Editor, ray: Ray): string {
  const node = terrainAt(editor, ray, () => true)?.node;
  if (node) return `"${node.label}" is ${node.hidden ? "hidden" : "locked"}`;
  return editor.project.work.isBusy ? "The terrain is still loading" : "There is no terrain under the brush";
}

function needingTerrain(tool: BrushTool): BrushTool {
  return { ...tool, whyNot: whyNoTerrain };
}

export const terrainMode: BrushMode = {
  id: "terrain",
  title: "Terrain",
  icon: "terrain",
  chord: "Shift+T",
  isUpright: true,
  brush: { radius: 8 },
  tools: [
    needingTerrain(sculpt),
    ...[smooth, flatten, ramp, thermal, hydraulic, noise, holes, paint].map(needingTerrain),
  ],
  surfaceAt: (editor, ray) =>
    terrainAt(editor, ray, (node) => !node.hidden && !editor.tab.scene.isLocked(node)),
  whyMissed,
};
