import { type Box3, Vector3 } from "three";
import {
  type ButtonInput,
  defineService,
  distanceBetween,
  type Editor,
  type Gesture,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type Point,
  type PointerHandler,
  type Rectangle,
} from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { defineBrushTool } from "../brush/commands.ts";
import { foliageOf } from "./component.ts";
import { currentFoliage, whyNoPalette } from "./foliage-targets.ts";
import type { Plant } from "./plant-list.ts";
import { boundsOfKinds, matrixOf, plantAtPixel, plantsWithin } from "./plant-picking.ts";
import { describePlants, plantSelection } from "./plant-selection.ts";

const DRAG_PIXELS = 4;
/** More than these are marked by dots, and more than the last by a share of the dots. */
const [MOST_BOXES, MOST_DOTS] = [200, 3000];
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].filter((bit) => !(corner & bit)).map((bit) => [corner, corner | bit]),
);

const band = defineService(() => new Cell<Rectangle | undefined>(undefined));

export const select = defineBrushTool({
  id: "select",
  title: "Select",
  icon: "pointer",
  hint: "Click or box instances, then move them with the gizmo",
  invertedHint: "Add to the selection",
  uses: "nothing",
  whyNot: whyNoPalette,
  // The gizmo is offered the press first, and `plantPicker` after it.
  press: () => undefined,
});

function rectangleBetween(first: Point, second: Point): Rectangle {
  return {
    min: { x: Math.min(first.x, second.x), y: Math.min(first.y, second.y) },
    max: { x: Math.max(first.x, second.x), y: Math.max(first.y, second.y) },
  };
}

function combined(
  present: readonly Plant[],
  picked: readonly Plant[],
  { shift, mod }: ButtonInput,
): readonly Plant[] {
  if (!shift && !mod) return picked;
  const [had, has] = [new Set(present.map(({ seed }) => seed)), new Set(picked.map(({ seed }) => seed))];
  return [
    ...present.filter(({ seed }) => !(mod && has.has(seed))),
    ...picked.filter(({ seed }) => !had.has(seed)),
  ];
}

function pickGesture(editor: Editor, press: ButtonInput): Gesture {
  const [shown, selection] = [editor.service(band), editor.service(plantSelection)];
  const show = (rectangle: Rectangle | undefined): void => {
    shown.set(rectangle);
    editor.viewport.requestFrame();
  };
  return {
    move(input) {
      if (shown.value || distanceBetween(press, input) >= DRAG_PIXELS) show(rectangleBetween(press, input));
    },
    release() {
      const [node, rectangle] = [currentFoliage(editor), shown.value];
      show(undefined);
      if (!node) return;
      const picked = rectangle
        ? plantsWithin(editor, node, rectangle)
        : [plantAtPixel(editor, node, press) ?? []].flat();
      selection.set(combined(selection.plants, picked, press));
      editor.remarked.emit(`${describePlants(selection.plants.length)} selected`);
    },
    cancel: () => show(undefined),
  };
}

export function plantPicker(isOn: (editor: Editor) => boolean): PointerHandler {
  return {
    id: "foliage-instances",
    layer: "elements",
    press: (editor, input) =>
      input.button === "left" && isOn(editor) ? pickGesture(editor, input) : undefined,
  };
}

function cornerOf({ min, max }: Box3, corner: number): Vector3 {
  return new Vector3(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
}

export function selectionOverlay(isOn: (editor: Editor) => boolean): Overlay {
  const known = new WeakMap<object, Map<number, Box3>>();
  const color = OVERLAY_COLORS.amber;
  return {
    id: "foliage-selection",
    layer: 20,
    paint(editor, painter) {
      const node = isOn(editor) ? currentFoliage(editor) : undefined;
      if (!node) return;
      const [{ camera }, { plants }, rectangle] = [
        editor.tab,
        editor.service(plantSelection),
        editor.service(band).value,
      ];
      const [toWorld, { kinds }] = [node.worldMatrix(), foliageOf(node)];
      if (plants.length > MOST_BOXES) {
        for (let index = 0; index < plants.length; index += Math.ceil(plants.length / MOST_DOTS)) {
          const point = (plants[index] as Plant).position.clone().applyMatrix4(toWorld);
          if (camera.depthOf(point) > camera.near) painter.disc(camera.toScreen(point), 2, { color });
        }
      } else if (plants.length > 0) {
        const bounds = known.get(kinds) ?? boundsOfKinds(editor, node);
        known.set(kinds, bounds);
        const edges = plants.flatMap((plant) => {
          const [box, matrix] = [bounds.get(plant.kind), matrixOf(plant).premultiply(toWorld)];
          return box
            ? EDGES.map((ends) => ends.map((corner) => cornerOf(box, corner).applyMatrix4(matrix)))
            : [];
        });
        painter.segments(
          edges.flatMap((edge) => lineOnScreen(camera, edge)),
          { color },
        );
      }
      if (!rectangle) return;
      const { min, max } = rectangle;
      const corners = [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }];
      painter.wash([corners], { color: OVERLAY_COLORS.accent, opacity: 0.12 });
      painter.line(corners, { color: OVERLAY_COLORS.accent, closed: true });
    },
  };
}
