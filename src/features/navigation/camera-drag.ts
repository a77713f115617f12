import {
  type ButtonInput,
  CLICK_PIXELS,
  distanceBetween,
  type Editor,
  type Gesture,
  type Hint,
  type Point,
  type PointerHandler,
  type WheelInput,
} from "../../editor/index.ts";
import { anchorAt, look, orbit, pan, zoom } from "./camera-moves.ts";
import { easing } from "./easing.ts";
import { Flight } from "./flight.ts";

interface CameraDrag {
  readonly cursor: string;
  readonly hint: Hint;
  drag(pixelsX: number, pixelsY: number): void;
  /** A press that may turn out to be a click leaves the camera still until it is clear that it is not. */
  click?(): void;
}

const FLY_HINTS: readonly Hint[] = [
  { keys: ["W", "A", "S", "D"], text: "Fly" },
  { keys: ["Q", "E"], text: "Down, up" },
  { keys: ["Shift"], text: "Faster" },
  { button: "wheel", text: "Fly speed" },
];

/** `isFlying` says that something other than the pointer has already made this more than a click. */
export function startPlainDrag(
  editor: Editor,
  press: ButtonInput,
  kind: CameraDrag,
  isFlying = (): boolean => false,
): Gesture {
  editor.service(easing).stop();
  let last: Point = press;
  let dragging = kind.click === undefined;
  const isDrag = (input: Point): boolean =>
    dragging || isFlying() || distanceBetween(input, press) >= CLICK_PIXELS;
  return {
    cursor: kind.cursor,
    move(input) {
      dragging = isDrag(input);
      if (!dragging) return;
      kind.drag(input.x - last.x, input.y - last.y);
      last = input;
    },
    release(input) {
      if (!isDrag(input)) kind.click?.();
    },
    cancel: () => undefined,
    hints: [kind.hint],
  };
}

/** The fly keys work in every camera drag in 3D, so that a trackpad with one button can fly too. */
export function startCameraDrag(editor: Editor, press: ButtonInput, kind: CameraDrag): Gesture {
  const flight = new Flight(editor, false);
  const drag = startPlainDrag(editor, press, kind, () => flight.used);
  return {
    ...drag,
    hints: [kind.hint, ...FLY_HINTS],
    release(input) {
      flight.stop();
      drag.release(input);
    },
    cancel: () => flight.stop(),
    keyDown: (input) => flight.keyDown(input),
    keyUp: (input) => flight.keyUp(input),
    wheel: (input) => flight.changeSpeed(input.deltaY || input.deltaX),
  };
}

function dragFor(editor: Editor, press: ButtonInput): CameraDrag | undefined {
  const { camera } = editor.tab;
  const { button } = press;
  if (button === "right") {
    return {
      cursor: "crosshair",
      hint: { button, text: "Look" },
      drag: (x, y) => look(camera, x, y),
      click: () => editor.input.contextMenuRequested.emit(press),
    };
  }
  if (button === "left" && !press.alt) return undefined;
  if (!press.shift && !press.mod) {
    return { cursor: "grabbing", hint: { button, text: "Orbit" }, drag: (x, y) => orbit(camera, x, y) };
  }
  const anchor = anchorAt(editor, press);
  return press.shift
    ? { cursor: "move", hint: { button, text: "Pan" }, drag: (x, y) => pan(camera, anchor, x, y) }
    : {
        cursor: "ns-resize",
        hint: { button, text: "Zoom" },
        drag: (_, y) => zoom(camera, anchor, 2 ** (y / 150)),
      };
}

/** Browsers report a pinch as Ctrl with the wheel, in far smaller amounts than a wheel's notch. */
export function wheelZoomPixels({ deltaY, mod }: WheelInput): number {
  return Math.max(-600, Math.min(mod && Math.abs(deltaY) < 50 ? deltaY * 6 : deltaY, 600));
}

function wheel(editor: Editor, input: WheelInput): boolean {
  const { camera } = editor.tab;
  const { deltaX, deltaY } = input;
  if (input.alt) orbit(camera, -deltaX, -deltaY);
  else if (input.shift) pan(camera, anchorAt(editor, input), -deltaX, -deltaY);
  else if (deltaY !== 0) zoom(camera, anchorAt(editor, input), 2 ** (wheelZoomPixels(input) / 450));
  return true;
}

export const cameraHandler: PointerHandler = {
  id: "camera",
  layer: "camera",
  space: "3d",
  hints: [
    { button: "middle", text: "Orbit" },
    { button: "right", text: "Look, fly with WASD" },
    { keys: ["Alt"], button: "left", text: "Orbit" },
    { keys: ["Shift"], button: "middle", text: "Pan" },
    { keys: ["F"], text: "Frame selection" },
  ],
  press(editor, input) {
    const kind = dragFor(editor, input);
    return kind && startCameraDrag(editor, input, kind);
  },
  wheel,
};
