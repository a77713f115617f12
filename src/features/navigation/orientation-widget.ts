import { Vector3 } from "three";
import {
  defineService,
  distanceBetween,
  type Editor,
  OVERLAY_COLORS,
  type Overlay,
  type Painter,
  type Point,
  type PointerHandler,
  squareAround,
} from "../../editor/index.ts";
import { startCameraDrag } from "./camera-drag.ts";
import { orbit } from "./camera-moves.ts";
import { axisView, type Side, setProjection, sideOf } from "./view-commands.ts";

const RADIUS = 45;
const ARM = 30;
const TIP = 8;

interface Tip {
  readonly side: Side;
  readonly opposite: Side;
  readonly axis: "x" | "y" | "z";
  readonly direction: Vector3;
  readonly positive: boolean;
}

const TIPS: readonly Tip[] = (
  [
    ["x", "right", "left", new Vector3(1, 0, 0)],
    ["y", "top", "bottom", new Vector3(0, 1, 0)],
    ["z", "front", "back", new Vector3(0, 0, 1)],
  ] as const
).flatMap(([axis, side, opposite, direction]) => [
  { axis, side, opposite, direction, positive: true },
  { axis, side: opposite, opposite: side, direction: direction.clone().negate(), positive: false },
]);

/** "disc" is the widget anywhere but on a tip. */
const hovered = defineService((): { part: Side | "disc" | undefined } => ({ part: undefined }));

function centreOf(editor: Editor): Point {
  return { x: editor.viewport.size.width - RADIUS - 10, y: RADIUS + 10 };
}

/** Farthest first. */
function placeTips(editor: Editor): (Tip & Point)[] {
  const { right, up, forward } = editor.tab.camera;
  const { x, y } = centreOf(editor);
  return TIPS.toSorted((a, b) => b.direction.dot(forward) - a.direction.dot(forward)).map((tip) => ({
    ...tip,
    x: x + tip.direction.dot(right) * ARM,
    y: y - tip.direction.dot(up) * ARM,
  }));
}

function partAt(editor: Editor, point: Point): Tip | "disc" | undefined {
  if (distanceBetween(point, centreOf(editor)) > RADIUS) return undefined;
  return placeTips(editor).findLast((tip) => distanceBetween(tip, point) <= TIP + 2) ?? "disc";
}

function paint(editor: Editor, painter: Painter): void {
  if (editor.tab.camera.flat) return;
  const centre = centreOf(editor);
  const { part } = editor.service(hovered);
  painter.disc(centre, RADIUS, { color: part ? "#232733" : "#0e1016", opacity: 0.85 });
  for (const tip of placeTips(editor)) {
    const color = part === tip.side ? OVERLAY_COLORS.text : OVERLAY_COLORS[tip.axis];
    if (tip.positive) {
      painter.line([centre, tip], { color: OVERLAY_COLORS[tip.axis], width: 2 });
      painter.polygon(squareAround(tip, TIP), { color });
      painter.letter(tip, tip.axis.toUpperCase(), OVERLAY_COLORS.dark);
    } else painter.line(squareAround(tip, TIP / 2), { color, width: 1.5, closed: true });
  }
}

export const orientationOverlay: Overlay = { id: "orientation", layer: 100, paint };

/** A tip looks along its axis, or from the other side if the view is there already. A drag orbits. */
export const orientationHandler: PointerHandler = {
  id: "orientation",
  layer: "camera",
  space: "3d",
  hover(editor, input) {
    const found = input && partAt(editor, input);
    const part = typeof found === "object" ? found.side : found;
    const state = editor.service(hovered);
    if (state.part !== part) editor.viewport.requestFrame();
    state.part = part;
    return part !== undefined;
  },
  press(editor, input) {
    const part = input.button === "left" ? partAt(editor, input) : undefined;
    if (!part) return undefined;
    const { camera } = editor.tab;
    const click = (): void => {
      if (part === "disc") void editor.invoke(setProjection.id);
      else
        void editor.invoke(axisView.id, { side: sideOf(camera) === part.side ? part.opposite : part.side });
    };
    const hint = { button: "left", text: "Orbit" } as const;
    return startCameraDrag(editor, input, {
      cursor: "grabbing",
      hint,
      click,
      drag: (x, y) => orbit(camera, x, y),
    });
  },
};
