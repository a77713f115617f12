import { MathUtils, Vector3 } from "three";
import {
  circlePoints,
  type Editor,
  OVERLAY_COLORS,
  type Painter,
  paintWorldLine,
  pointOnPlane,
  type ViewCamera,
} from "../../editor/index.ts";
import type { Delta } from "./delta.ts";
import type { Drag } from "./drag.ts";
import { type GizmoFrame, gizmoState } from "./gizmo-state.ts";
import {
  AXIS_INDEXES,
  AXIS_NAMES,
  GIZMO_PIXELS,
  type GizmoHandle,
  layOutGizmo,
  RING_SHARE,
} from "./layout.ts";
import { ringAxis } from "./measure.ts";

const HIGHLIGHT = "#ffe95c";
const MOST_CROSSES = 500;

function paintHandle(painter: Painter, { line, polygon, color, axes }: GizmoHandle, lit: boolean): void {
  const shown = lit ? HIGHLIGHT : color;
  if (line) painter.line(line, { color: shown, width: (axes.length === 0 ? 1.5 : 3) + (lit ? 1 : 0) });
  if (polygon) painter.polygon(polygon, { color: shown, opacity: axes.length === 2 && !lit ? 0.8 : 1 });
}

function describe(delta: Delta, { axes }: GizmoHandle): string {
  if (delta.kind === "rotate") return `${delta.degrees.toFixed(1)}°`;
  const name = (axis: 0 | 1 | 2): string => AXIS_NAMES[axis].toUpperCase();
  if (delta.kind === "scale")
    return `${axes.map(name).join("")} ×${delta.factors[axes[0] ?? 0].toFixed(2)}`.trim();
  const shown = axes.length > 0 ? axes : AXIS_INDEXES;
  return `${shown.map((axis) => `${name(axis)} ${delta.along[axis].toFixed(2)}`).join("  ")} m`;
}

/** The ring that is being turned, whole, with the angle swept so far. */
function paintTurn(painter: Painter, camera: ViewCamera, drag: Drag): void {
  const { frame, handle, delta, press } = drag;
  const axis = ringAxis({ camera, frame, axes: handle.axes });
  const radius =
    camera.metresPerPixel(frame.origin) * GIZMO_PIXELS * (handle.axes.length > 0 ? RING_SHARE : 1.04);
  const spoke = pointOnPlane(camera, press, frame.origin, axis)?.sub(frame.origin).setLength(radius);
  if (spoke && delta?.kind === "rotate") {
    const swept = MathUtils.degToRad(delta.degrees % 360);
    const arc = Array.from({ length: 49 }, (_, step) =>
      camera.toScreen(
        spoke
          .clone()
          .applyAxisAngle(delta.axis, (swept * step) / 48)
          .add(frame.origin),
      ),
    );
    painter.polygon([camera.toScreen(frame.origin), ...arc], { color: handle.color, opacity: 0.35 });
  }
  paintWorldLine(painter, camera, circlePoints(frame.origin, axis, radius), { color: HIGHLIGHT, width: 3 });
}

/** Where the gizmo stands during a drag, worked out from the delta and not from thousands of nodes. */
function draggedFrame({ frame, delta }: Drag): GizmoFrame {
  if (delta?.kind !== "move") return frame;
  const origin = frame.origin.clone();
  for (const axis of AXIS_INDEXES) origin.addScaledVector(frame.axes[axis], delta.along[axis]);
  return { origin, axes: frame.axes };
}

function paintDrag(painter: Painter, camera: ViewCamera, drag: Drag): void {
  const { frame, handle, delta, pointer, tool } = drag;
  if (tool === "rotate") paintTurn(painter, camera, drag);
  else {
    const reach = camera.metresPerPixel(frame.origin) * 3000;
    for (const axis of handle.axes) {
      const ends = [-reach, reach].map((metres) =>
        frame.origin.clone().addScaledVector(frame.axes[axis], metres),
      );
      paintWorldLine(painter, camera, ends, { color: OVERLAY_COLORS[AXIS_NAMES[axis]], opacity: 0.7 });
    }
    for (const part of layOutGizmo(tool, camera, draggedFrame(drag)))
      paintHandle(painter, part, part.id === handle.id);
  }
  if (delta) painter.label({ x: pointer.x + 18, y: pointer.y - 22 }, describe(delta, handle), handle.color);
}

function paintOrigins(editor: Editor, painter: Painter): void {
  const position = new Vector3();
  const stroke = { color: OVERLAY_COLORS.text, width: 1.5 };
  for (const node of editor.service(gizmoState).targets.slice(0, MOST_CROSSES)) {
    const { x, y, inFront } = editor.tab.camera.toScreen(node.worldPosition(position));
    if (!inFront) continue;
    painter.line(
      [
        { x: x - 6, y },
        { x: x + 6, y },
        { x, y },
        { x, y: y - 6 },
        { x, y: y + 6 },
      ],
      stroke,
    );
  }
}

export function paintGizmo(editor: Editor, painter: Painter): void {
  const state = editor.service(gizmoState);
  const { camera } = editor.tab;
  if (state.pivot.value === "individual" && state.tool.value !== "select") paintOrigins(editor, painter);
  if (state.drag) paintDrag(painter, camera, state.drag);
  else if (state.frame) {
    for (const handle of layOutGizmo(state.tool.value, camera, state.frame)) {
      paintHandle(painter, handle, handle.id === state.hovered.value);
    }
  }
}
