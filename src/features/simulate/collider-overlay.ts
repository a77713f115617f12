import { Color, Vector3 } from "three";
import { lineOnScreen, type Overlay, type Point } from "../../editor/index.ts";
import { runner } from "./runner.ts";

/** Beyond this the canvas would be slower than the physics. */
const MOST_LINES = 20_000;

/** The colliders and joints as the running physics has them. */
export const colliderOverlay: Overlay = {
  id: "colliders",
  layer: 5,
  paint(editor, painter) {
    const { current, showsColliders } = editor.service(runner);
    const lines = showsColliders.value && current.value?.isInOwnScene && current.value.lastFrame?.debugLines;
    if (!lines) return;
    const byColor = new Map<string, Point[][]>();
    for (let line = 0; line < Math.min(lines.points.length / 6, MOST_LINES); line++) {
      const color = `#${new Color().fromArray(lines.colors, line * 8).getHexString()}`;
      const ends = [0, 3].map((offset) => new Vector3().fromArray(lines.points, line * 6 + offset));
      const segments = byColor.get(color) ?? [];
      byColor.set(color, segments);
      segments.push(...lineOnScreen(editor.tab.camera, ends));
    }
    for (const [color, segments] of byColor) painter.segments(segments, { color });
  },
};
