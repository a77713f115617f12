import { Vector2, Vector3 } from "three";
import { titleCase } from "../../document/index.ts";
import {
  distanceBetween,
  type Editor,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type Painter,
  polygonOnScreen,
} from "../../editor/index.ts";
import { DrawShapeGesture } from "./draw-shape-gesture.ts";
import { type Aim, drawTool } from "./draw-tool.ts";

const { clay: SOLID, x: CUTTING } = OVERLAY_COLORS;
const AIM_PIXELS = 14;
const LABELLED_PIXELS = 110;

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

/** Each side's length, beside it if there is room. */
function paintSizes(
  { tab: { camera } }: Editor,
  painter: Painter,
  edges: readonly (readonly Vector3[])[],
  color: string,
): void {
  for (const [from, to] of edges as readonly (readonly [Vector3, Vector3])[]) {
    const { x, y, inFront } = camera.toScreen(from.clone().lerp(to, 0.5));
    if (inFront && distanceBetween(camera.toScreen(from), camera.toScreen(to)) >= LABELLED_PIXELS)
      painter.label({ x: x - 28, y }, `${from.distanceTo(to).toFixed(2)} m`, color);
  }
}

/** Such as "Stairs 2.00 × 4.00 × 3_ m · 15 steps", where the height is being typed. */
function captionOf(gesture: DrawShapeGesture): string {
  const { kind, cut, typed, typing, isPulling } = gesture;
  const { from, to, height } = gesture.sketch;
  const hasTyped = typed.some(({ text }) => text !== "") || typing === 1;
  const sizes = [to.x - from.x, to.y - from.y, ...(isPulling ? [height] : [])].map((length, index) =>
    hasTyped && index === typing ? `${typed[index]?.text}_` : Math.abs(length).toFixed(2),
  );
  const name = cut.length > 0 ? `Cut ${cut.map((node) => node.label).join(" and ")}` : titleCase(kind);
  const detail =
    (height !== 0 || kind !== "stairs") && gesture.options.describe(kind, gesture.placement.size[1]);
  return `${name} ${sizes.join(" × ")} m${detail ? ` · ${detail}` : ""}`;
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
  if (height === 0 && !from.equals(to) && (kind === "stairs" || kind === "wedge"))
    paintRise(editor, painter, gesture);
  paintSizes(editor, painter, [base.slice(1, 3), base.slice(2, 4), posts[3] as Vector3[]], color);
  painter.label({ x: pointer.x + 24, y: pointer.y - 4 }, captionOf(gesture), color);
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
