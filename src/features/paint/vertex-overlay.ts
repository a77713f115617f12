import { Sphere, Vector3 } from "three";
import { OVERLAY_COLORS, type Overlay } from "../../editor/index.ts";
import { brushOf } from "../brush/commands.ts";
import { paintableNodesIn } from "./easel.ts";
import { chosenOptions, paintMode } from "./paint-mode.ts";
import { surfaceOf } from "./surface.ts";

/** Vertices are shown this many radii around, so that a brush that misses them can be led to them. */
const SHOWN_RADII = 3;
/** More would hide the paint, and then there are enough not to need showing. */
const MOST_SHOWN = 600;

/** Shows where vertex colours can land. */
export const vertexOverlay: Overlay = {
  id: "paint-vertices",
  layer: 59,
  paint(editor, painter) {
    const { input, tab, running } = editor;
    if (editor.mode.value !== paintMode.id || running.value || !input.pointerInside || !input.pointer) return;
    const { settings, tool } = brushOf(editor, paintMode);
    const isWanted = chosenOptions(editor).layer === "vertices" && tool.value.uses !== "nothing";
    const hit = isWanted && paintMode.surfaceAt(editor, tab.camera.rayAt(input.pointer));
    if (!hit) return;
    const { radius } = settings.value;
    const [ball, point, normal] = [new Sphere(hit.point, radius * SHOWN_RADII), new Vector3(), new Vector3()];
    const shown = new Map<string, Vector3>();
    for (const node of paintableNodesIn(editor, ball)) {
      const [{ positions, normals }, world] = [surfaceOf(node), node.worldMatrix()];
      for (let at = 0; at < positions.length && shown.size <= MOST_SHOWN; at += 3) {
        if (!ball.containsPoint(point.fromArray(positions, at).applyMatrix4(world))) continue;
        if (normal.fromArray(normals, at).transformDirection(world).dot(tab.camera.directionTo(point)) < 0)
          shown.set(point.toArray().join(), point.clone());
      }
    }
    if (shown.size > MOST_SHOWN) return;
    for (const vertex of shown.values()) {
      const color = vertex.distanceTo(hit.point) < radius ? OVERLAY_COLORS.accent : OVERLAY_COLORS.text;
      if (tab.camera.depthOf(vertex) > 0) painter.disc(tab.camera.toScreen(vertex), 2, { color });
    }
  },
};
