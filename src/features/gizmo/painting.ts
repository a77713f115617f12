import { MathUtils, Vector3 } from "three";
import {
  AmountDrag,
  circlePoints,
  type Editor,
  OVERLAY_COLORS,
  type Painter,
  paintWorldLine,
  pointOnPlane,
  type SceneTab,
  squareAround,
  type ViewCamera,
} from "../../editor/index.ts";
import type { Delta } from "./delta.ts";
import { Drag } from "./drag.ts";
import { type GizmoFrame, gizmoState } from "./gizmo-state.ts";
import {
  AXIS_INDEXES,
  AXIS_NAMES,
  type AxisIndex,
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

function describe(delta: Delta, { grab: { axes, is2d }, typed }: Drag): string {
  const number = (value: number, digits: number): string =>
    typed.text ? `${typed.text}_` : value.toFixed(digits);
  const name = (axis: AxisIndex): string => AXIS_NAMES[axis].toUpperCase();
  if (delta.kind === "rotate") return `${axes.map(name)} ${number(delta.degrees, 1)}°`.trim();
  if (delta.kind === "scale")
    return `${axes.map(name).join("")} ×${number(delta.factors[axes[0] ?? 0], 2)}`.trim();
  const free = axes.length > 0 ? axes : AXIS_INDEXES.slice(0, is2d ? 2 : 3);
  const amounts = (typed.text ? free.slice(0, 1) : free).map(
    (axis) => `${name(axis)} ${number(delta.along[axis], is2d ? 1 : 2)}`,
  );
  return `${amounts.join("  ")} ${is2d ? "px" : "m"}`;
}

function colorOf({ grab: { axes }, handle }: Drag): string {
  const [only] = axes;
  return only !== undefined && axes.length === 1 ? OVERLAY_COLORS[AXIS_NAMES[only]] : handle.color;
}

/** The ring that is being turned, whole, with the angle swept so far. */
function paintTurn(painter: Painter, camera: ViewCamera, drag: Drag): void {
  const { grab, delta, press } = drag;
  const { frame } = grab;
  const axis = ringAxis(grab);
  const radius =
    camera.metresPerPixel(frame.origin) * GIZMO_PIXELS * (grab.axes.length > 0 ? RING_SHARE : 1.04);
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
    painter.polygon([camera.toScreen(frame.origin), ...arc], { color: colorOf(drag), opacity: 0.35 });
  }
  paintWorldLine(painter, camera, circlePoints(frame.origin, axis, radius), { color: HIGHLIGHT, width: 3 });
}

/** Where the gizmo stands during a drag, worked out from the delta and not from thousands of nodes. */
function draggedFrame({ grab: { frame }, delta }: Drag): GizmoFrame {
  if (delta?.kind !== "move") return frame;
  const origin = frame.origin.clone();
  for (const axis of AXIS_INDEXES) origin.addScaledVector(frame.axes[axis], delta.along[axis]);
  return { origin, axes: frame.axes };
}

function paintDrag(painter: Painter, tab: SceneTab, drag: Drag): void {
  const { camera } = tab;
  const { gizmo, grab, delta, pointer, snappedTo } = drag;
  const { frame } = grab;
  if (gizmo.tool === "rotate") paintTurn(painter, camera, drag);
  else {
    const reach = camera.metresPerPixel(frame.origin) * 3000;
    for (const axis of grab.axes) {
      const ends = [-reach, reach].map((metres) =>
        frame.origin.clone().addScaledVector(frame.axes[axis], metres),
      );
      paintWorldLine(painter, camera, ends, { color: OVERLAY_COLORS[AXIS_NAMES[axis]], opacity: 0.7 });
    }
    for (const part of layOutGizmo({ ...gizmo, frame: draggedFrame(drag) }, tab)) {
      paintHandle(painter, part, part.axes.join() === grab.axes.join());
    }
  }
  if (snappedTo)
    painter.line(squareAround(camera.toScreen(snappedTo), 7), { color: HIGHLIGHT, width: 2, closed: true });
  if (delta) painter.label({ x: pointer.x + 18, y: pointer.y - 22 }, describe(delta, drag), colorOf(drag));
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
  const gesture = editor.input.gesture.value;
  if (state.pivot.value === "individual" && state.tool.value !== "select") paintOrigins(editor, painter);
  if (gesture instanceof Drag) paintDrag(painter, editor.tab, gesture);
  else if (!(gesture instanceof AmountDrag)) {
    for (const gizmo of state.gizmos) {
      const handles = layOutGizmo(gizmo, editor.tab);
      for (const handle of handles) paintHandle(painter, handle, handle.id === state.hovered.value);
      if (gizmo.prefix === "" || handles.length === 0) continue;
      const { x, y } = editor.tab.camera.toScreen(gizmo.frame.origin);
      painter.label({ x: x - 28, y: y + 26 }, "Pinned", OVERLAY_COLORS.accent);
    }
  }
}
