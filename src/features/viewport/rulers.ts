import { Vector3 } from "three";
import type { Overlay, Painter, Point, ViewCamera } from "../../editor/index.ts";
import { GRID_LINES_PER_MAJOR, pixelGridStep } from "../../render/index.ts";

/** The style sheet keeps the view's buttons clear of this. */
const THICKNESS = 18;
const COLORS = { strip: "#0e1016", edge: "#303645", tick: "#474f63", number: "#949db2" };

/** `axis` is 0 for the ruler along the top, and 1 for the one down the left. */
function paintRuler(painter: Painter, camera: ViewCamera, axis: 0 | 1, length: number): void {
  const at = (along: number, across: number): Point =>
    axis === 0 ? { x: along, y: across } : { x: across, y: along };
  const worldAt = (along: number): number => camera.fromScreen(at(along, 0), 0).getComponent(axis);
  const step = pixelGridStep(camera.zoom);
  const ends = [worldAt(0) / step, worldAt(length) / step];
  const first = Math.floor(Math.min(...ends)) - GRID_LINES_PER_MAJOR;
  painter.block({ min: at(0, 0), max: at(length, THICKNESS) }, COLORS.strip);
  painter.block({ min: at(0, THICKNESS - 1), max: at(length, THICKNESS) }, COLORS.edge);
  // Counted, because very far out, adding one to a line's number no longer changes it.
  for (let count = 0; count <= length / (step * camera.zoom) + GRID_LINES_PER_MAJOR + 1; count++) {
    const line = first + count;
    const { x, y } = camera.toScreen(new Vector3().setComponent(axis, line * step));
    const along = axis === 0 ? x : y - 1;
    const major = line % GRID_LINES_PER_MAJOR === 0;
    painter.block({ min: at(along, major ? 3 : THICKNESS - 5), max: at(along + 1, THICKNESS) }, COLORS.tick);
    if (major)
      painter.caption(at(along + (axis === 0 ? 4 : -3), 8), String(line * step), COLORS.number, axis === 1);
  }
}

export const rulerOverlay: Overlay = {
  id: "rulers",
  layer: 100,
  paint({ tab: { camera }, viewport: { size } }, painter) {
    if (!camera.flat) return;
    paintRuler(painter, camera, 0, size.width);
    paintRuler(painter, camera, 1, size.height);
    painter.block({ min: { x: 0, y: 0 }, max: { x: THICKNESS, y: THICKNESS } }, COLORS.edge);
    painter.block({ min: { x: 0, y: 0 }, max: { x: THICKNESS - 1, y: THICKNESS - 1 } }, COLORS.strip);
    painter.caption({ x: 3, y: 8 }, "px", COLORS.number, false);
  },
};
