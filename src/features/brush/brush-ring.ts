import { Ray, Vector3 } from "three";
import {
  circlePoints,
  type Editor,
  OVERLAY_COLORS,
  type Overlay,
  paintWorldLine,
} from "../../editor/index.ts";
import type { BrushHit, BrushMode } from "./brush-mode.ts";
import { brushOf, falloffOf } from "./brush-state.ts";

const UP = new Vector3(0, 1, 0);
const SEGMENTS = 48;
/** An upright ring finds ground this many radii above or below its centre, which only a cliff exceeds. */
const UPRIGHT_REACH = 8;

/** A circle about a hit, with each point dropped on the surface if there is one near it. */
function drapedRing(editor: Editor, mode: BrushMode, hit: BrushHit, radius: number): Vector3[] {
  const axis = mode.isUpright ? UP : hit.normal;
  const reach = radius * (mode.isUpright ? UPRIGHT_REACH : 1);
  return circlePoints(hit.point, axis, radius, SEGMENTS).map((point) => {
    const landed = mode.surfaceAt(
      editor,
      new Ray(point.clone().addScaledVector(axis, reach), axis.clone().negate()),
    );
    return landed && landed.point.distanceTo(point) <= reach ? landed.point : point;
  });
}

/** Where the falloff has come down to a half, as a share of the radius. */
function halfStrengthAt(falloff: (distance: number) => number): number {
  let share = 0;
  while (share < 1 && falloff(share) > 0.5) share += 0.02;
  return share;
}

export function ringOverlay(mode: BrushMode): Overlay {
  return {
    id: `${mode.id}-brush`,
    layer: 60,
    paint(editor, painter) {
      const { input, tab, running } = editor;
      if (editor.mode.value !== mode.id || running.value || !input.pointerInside || !input.pointer) return;
      const { settings, tool } = brushOf(editor, mode);
      const { uses = "all" } = tool.value;
      const isOtherDrag = input.gesture.value !== undefined && tab.document.openTransaction === undefined;
      const hit =
        uses === "nothing" || isOtherDrag
          ? undefined
          : mode.surfaceAt(editor, tab.camera.rayAt(input.pointer));
      if (!hit) return;
      const { radius, falloff } = settings.value;
      const reason = tool.value.whyNot?.(editor);
      const inverts = input.pointer.shift && tool.value.invertedHint !== undefined;
      const color = reason ? OVERLAY_COLORS.x : inverts ? OVERLAY_COLORS.amber : OVERLAY_COLORS.accent;
      paintWorldLine(painter, tab.camera, drapedRing(editor, mode, hit, radius), { color, width: 2 });
      const inner = uses === "all" ? halfStrengthAt(falloffOf(falloff, 1)) : 0;
      if (inner > 0.05 && inner < 0.95)
        paintWorldLine(painter, tab.camera, drapedRing(editor, mode, hit, radius * inner), {
          color,
          opacity: 0.55,
        });
      painter.disc(tab.camera.toScreen(hit.point), 2, { color });
      if (reason)
        painter.label({ x: input.pointer.x + 16, y: input.pointer.y + 18 }, reason, OVERLAY_COLORS.text);
    },
  };
}
