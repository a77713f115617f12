import { MathUtils } from "three";
import {
  CLICK_PIXELS,
  defineService,
  distanceBetween,
  type Editor,
  type Gesture,
  type Hint,
  type Modifiers,
  OVERLAY_COLORS,
  type Overlay,
  type Point,
  type PointerHandler,
  type PointerInput,
  type Rectangle,
} from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { selectBox } from "./box-selection.ts";

const marquee = defineService((editor) => {
  const rectangle = new Cell<Rectangle | undefined>(undefined);
  rectangle.subscribe(editor.viewport.requestFrame);
  return rectangle;
});

/** Kept within the view, and never so thin that it has no inside. */
function rectangleBetween({ viewport: { size } }: Editor, from: Point, to: Point): Rectangle {
  const span = (a: number, b: number, limit: number): [number, number] => {
    const low = MathUtils.clamp(Math.min(a, b), 0, limit - 1);
    return [low, MathUtils.clamp(Math.max(a, b), low + 1, limit)];
  };
  const [left, right] = span(from.x, to.x, size.width);
  const [top, bottom] = span(from.y, to.y, size.height);
  return { min: { x: left, y: top }, max: { x: right, y: bottom } };
}

function click(editor: Editor, at: Point, { shift, mod }: Modifiers): void {
  const { selection } = editor.tab;
  const node = editor.picker.pick("select", at)?.node;
  if (!shift && !mod) selection.set(node ? [node] : []);
  else if (node) selection.toggle(node);
}

const BOX_HINTS: readonly Hint[] = [
  { button: "left", text: "Select what is in the box" },
  { keys: ["Shift"], text: "Add" },
  { keys: ["Mod"], text: "Toggle" },
  { keys: ["Escape"], text: "Cancel" },
];

interface Choosing {
  click(editor: Editor, at: Point, modifiers: Modifiers): void;
  box(editor: Editor, rectangle: Rectangle, modifiers: Modifiers): void;
}

/** A click, until the pointer has moved far enough to make it a box. */
export function selectGesture(editor: Editor, press: Point, choosing: Choosing): Gesture {
  const box = editor.service(marquee);
  const move = (input: PointerInput): void => {
    if (box.value || distanceBetween(input, press) >= CLICK_PIXELS)
      box.set(rectangleBetween(editor, press, input));
  };
  return {
    // Until it is a box it is a click, which is over too soon to be worth new hints.
    get hints() {
      return box.value && BOX_HINTS;
    },
    move,
    release(input) {
      move(input);
      const rectangle = box.value;
      box.set(undefined);
      if (rectangle) choosing.box(editor, rectangle, input);
      else choosing.click(editor, press, input);
    },
    cancel: () => box.set(undefined),
  };
}

/** Takes any left press that nothing else wanted. */
export const selectHandler: PointerHandler = {
  id: "select",
  layer: "selection",
  hints: [
    { button: "left", text: "Select" },
    { keys: ["Shift"], button: "left", text: "Add or remove" },
  ],
  press: (editor, press) =>
    press.button === "left" ? selectGesture(editor, press, { click, box: selectBox }) : undefined,
  hover(editor, input) {
    // Only plugins want to know, so no ray is cast until one listens.
    if (input && editor.picker.picked.hasListeners) editor.picker.pick("hover", input);
    return false;
  },
};

export const marqueeOverlay: Overlay = {
  id: "marquee",
  layer: 90,
  paint(editor, painter) {
    const rectangle = editor.service(marquee).value;
    if (!rectangle) return;
    const { min, max } = rectangle;
    const corners = [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }];
    painter.polygon(corners, { color: OVERLAY_COLORS.accent, opacity: 0.15 });
    painter.line(corners, { color: OVERLAY_COLORS.accent, closed: true });
  },
};
