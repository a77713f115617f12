import { Vector2, Vector3 } from "three";
import { titleCase } from "../../document/index.ts";
import {
  type Editor,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type Painter,
  polygonOnScreen,
} from "../../editor/index.ts";
import { DrawShapeGesture } from "./draw-shape-gesture.ts";
import { type Aim, drawTool } from "./draw-tool.ts";

const { clay: SOLID, x: CUTTING, amber: TYPING } = OVERLAY_COLORS;
const AIM_PIXELS = 14;

function paintAim({ tab: { camera } }: Editor, painter: Painter, { plane, point }: Aim): void {
  const centre = plane.pointAt(point);
  const reach = camera.metresPerPixel(centre) * AIM_PIXELS;
  const arms = [new Vector2(reach, 0), new Vector2(0, reach)].map((arm) =>
    [point.clone().sub(arm), point.clone().add(arm)].map((end) => plane.pointAt(end)),
  );
  painter.segments(
    arms.flatMap((arm) => lineOnScreen(camera, arm)),
    { color: SOLID, width: 2 },
  );
  painter.disc(camera.toScreen(centre), 3, { color: SOLID });
}

/** An arrow along the way that a slope rises, which the footprint alone would not show. */
function paintRise(
  { tab: { camera } }: Editor,
  painter: Painter,
  { placement: { matrix, size } }: DrawShapeGesture,
): void {
  const [length, wing] = [size[2] * 0.35, Math.min(size[0], size[2]) * 0.18];
  const at = (x: number, z: number): Vector3 => new Vector3(x, 0, z).applyMatrix4(matrix);
  const lines = [
    [at(0, length), at(0, -length)],
    [at(-wing, wing - length), at(0, -length), at(wing, wing - length)],
  ];
  painter.segments(
    lines.flatMap((line) => lineOnScreen(camera, line)),
    { color: SOLID, width: 2 },
  );
}

function paintSizes(
  { tab: { camera } }: Editor,
  painter: Painter,
  gesture: DrawShapeGesture,
  color: string,
): void {
  const { plane, typed, typing, isPulling } = gesture;
  const { from, to, height } = gesture.sketch;
  const middle = from.clone().lerp(to, 0.5);
  const sides = [
    { length: to.x - from.x, at: plane.pointAt(new Vector2(middle.x, to.y)) },
    { length: to.y - from.y, at: plane.pointAt(new Vector2(to.x, middle.y)) },
    { length: height, at: plane.pointAt(to, height / 2) },
  ];
  sides.slice(0, isPulling ? 3 : 2).forEach(({ length, at }, index) => {
    const { x, y, inFront } = camera.toScreen(at);
    const text = typed[index]?.text;
    const isTyping = index === typing && typed.some((amount) => amount.text !== "");
    const shown = isTyping ? `${text}_` : text || Math.abs(length).toFixed(2);
    if (inFront)
      painter.label(
        { x: x + (index === 2 ? 10 : -28), y: y + (index === 2 ? 0 : 14) },
        `${shown} m`,
        isTyping ? TYPING : color,
      );
  });
}

function paintDrawing(editor: Editor, painter: Painter, gesture: DrawShapeGesture): void {
  const { camera } = editor.tab;
  const { plane, kind, pointer, cut } = gesture;
  const { from, to, height } = gesture.sketch;
  const color = cut.length > 0 ? CUTTING : SOLID;
  const corners = [from, new Vector2(to.x, from.y), to, new Vector2(from.x, to.y), from];
  const [base, top] = [0, height].map((level) => corners.map((corner) => plane.pointAt(corner, level))) as [
    Vector3[],
    Vector3[],
  ];
  if (height === 0) painter.wash([polygonOnScreen(camera, base)], { color, opacity: 0.3 });
  const posts = base.map((corner, index) => [corner, top[index] as Vector3]);
  painter.segments(
    [base, top, ...posts].flatMap((line) => lineOnScreen(camera, line)),
    { color, width: 1.5 },
  );
  if (from.equals(to)) return;
  if (height === 0 && (kind === "stairs" || kind === "wedge")) paintRise(editor, painter, gesture);
  paintSizes(editor, painter, gesture, color);
  const name = cut.length > 0 ? `Cut ${cut.map((node) => node.label).join(" and ")}` : titleCase(kind);
  const detail =
    (height !== 0 || kind !== "stairs") && gesture.options.describe(kind, gesture.placement.size[1]);
  painter.label({ x: pointer.x + 18, y: pointer.y - 30 }, detail ? `${name} · ${detail}` : name, color);
}

export const drawingOverlay: Overlay = {
  id: "drawing",
  layer: 70,
  paint(editor, painter) {
    const gesture = editor.input.gesture.value;
    const aim = editor.service(drawTool).aim.value;
    if (gesture instanceof DrawShapeGesture) paintDrawing(editor, painter, gesture);
    else if (aim && !gesture) paintAim(editor, painter, aim);
  },
};
