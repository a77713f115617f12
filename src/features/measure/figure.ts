import { Vector3 } from "three";
import {
  circlePoints,
  distanceToPolygon,
  type Editor,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type Point,
  type PointerHandler,
  polygonOnScreen,
  type SceneTab,
} from "../../editor/index.ts";

const HEIGHT = 1.8;
const HEAD_RADIUS = 0.115;
/** Of the capsule that a player usually is. */
const RADIUS = 0.3;
const UP = new Vector3(0, 1, 0);

/** The right half of the body, in metres across and up, from the neck down to between the legs. */
const HALF_BODY = [
  [0.05, 1.58],
  [0.06, 1.52],
  [0.2, 1.48],
  [0.245, 1.41],
  [0.29, 0.83],
  [0.22, 0.81],
  [0.175, 1.28],
  [0.165, 1.05],
  [0.185, 0.9],
  [0.15, 0.07],
  [0.19, 0],
  [0.05, 0],
  [0.045, 0.07],
  [0.01, 0.84],
] as const;

/** Where each scene's figure stands. It is in no document, so it can't be saved or exported. */
const places = new WeakMap<SceneTab, Vector3>();

export function figurePlace({ tab }: Editor): Vector3 | undefined {
  return places.get(tab);
}

export function placeFigure(editor: Editor, point: Vector3 | undefined): void {
  if (point) places.set(editor.tab, point);
  else places.delete(editor.tab);
  editor.commandStateChanged.emit();
  editor.viewport.requestFrame();
}

/** The body and the head, upright and turned to the camera. */
function outlinesOf(editor: Editor): Point[][] {
  const feet = figurePlace(editor);
  if (!feet) return [];
  const { camera } = editor.tab;
  const at = (across: number, up: number): Vector3 =>
    feet.clone().addScaledVector(camera.right, across).addScaledVector(UP, up);
  const body = [...HALF_BODY.map(([x, y]) => at(x, y)), ...HALF_BODY.toReversed().map(([x, y]) => at(-x, y))];
  const head = circlePoints(at(0, HEIGHT - HEAD_RADIUS), camera.forward, HEAD_RADIUS, 20);
  return [body, head].map((corners) => polygonOnScreen(camera, corners));
}

export const figureOverlay: Overlay = {
  id: "figure",
  layer: 15,
  paint(editor, painter) {
    const feet = figurePlace(editor);
    if (!feet) return;
    const { camera } = editor.tab;
    const color = OVERLAY_COLORS.green;
    painter.segments(lineOnScreen(camera, circlePoints(feet, UP, RADIUS, 32)), { color, width: 1.5 });
    for (const outline of outlinesOf(editor)) painter.polygon(outline, { color, opacity: 0.85 });
    const { x, y, inFront } = camera.toScreen(feet.clone().addScaledVector(UP, HEIGHT));
    if (inFront) painter.label({ x: x - 25, y: y - 16 }, `${HEIGHT} m`, color);
  },
};

function isOnFigure(editor: Editor, point: Point): boolean {
  return outlinesOf(editor).some((outline) => distanceToPolygon(point, outline) <= 3);
}

/** It is dragged by its feet, wherever it was grabbed. */
export const figureHandler: PointerHandler = {
  id: "figure",
  layer: "elements",
  space: "3d",
  hover: (editor, input) => input !== undefined && isOnFigure(editor, input),
  press(editor, press) {
    const start = figurePlace(editor);
    if (!start || press.button !== "left" || !isOnFigure(editor, press)) return undefined;
    const feet = editor.tab.camera.toScreen(start);
    return {
      cursor: "grabbing",
      move: ({ x, y }) =>
        placeFigure(
          editor,
          editor.picker.surface("drop", { x: x + feet.x - press.x, y: y + feet.y - press.y }).point,
        ),
      release() {},
      cancel: () => placeFigure(editor, start),
    };
  },
};
