import { MathUtils } from "three";
import { z } from "zod";
import {
  type ButtonInput,
  defineCommand,
  type Editor,
  type Gesture,
  type Point,
  type PointerHandler,
  type ViewCamera,
  type WheelInput,
  ZOOM_RANGE,
} from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { startPlainDrag, wheelZoomPixels } from "./camera-drag.ts";
import { pan } from "./camera-moves.ts";

const PIXELS_PER_DOUBLING = 400;

/** The place under `point` stays under it, even when the zoom meets its limit. */
function zoomAt(camera: ViewCamera, point: Point, factor: number): void {
  const { target, distance } = camera.pose;
  const zoom = MathUtils.clamp(camera.zoom * factor, ZOOM_RANGE.min, ZOOM_RANGE.max);
  const anchor = camera.fromScreen(point, distance);
  camera.set({ target: anchor.lerp(target, camera.zoom / zoom), distance: camera.distanceAtZoom(zoom) });
}

function wheel({ tab: { camera } }: Editor, input: WheelInput): boolean {
  const { deltaX, deltaY } = input;
  // Nothing tells two fingers from a wheel, except that a wheel does not go sideways.
  const slides = !input.mod && (input.shift || Math.abs(deltaX) > Math.abs(deltaY));
  if (slides) pan(camera, camera.pose.target, -deltaX, -deltaY);
  else zoomAt(camera, input, 2 ** (-wheelZoomPixels(input) / PIXELS_PER_DOUBLING));
  return true;
}

function startPan(editor: Editor, press: ButtonInput): Gesture {
  const { camera } = editor.tab;
  const hint = { button: press.button, text: "Pan" };
  const drag = startPlainDrag(editor, press, {
    cursor: "grabbing",
    hint,
    drag: (x, y) => pan(camera, camera.pose.target, x, y),
    click: press.button === "right" ? () => editor.input.contextMenuRequested.emit(press) : undefined,
  });
  return {
    ...drag,
    hints: [hint, { button: "wheel", text: "Zoom" }],
    wheel: (input) => void wheel(editor, input),
  };
}

export const flatCameraHandler: PointerHandler = {
  id: "flat-camera",
  layer: "camera",
  space: "2d",
  hints: [
    { button: "middle", text: "Pan" },
    { button: "wheel", text: "Zoom" },
    { keys: ["Alt"], button: "left", text: "Pan" },
    { keys: ["F"], text: "Frame selection" },
  ],
  press: (editor, input) => (input.button !== "left" || input.alt ? startPan(editor, input) : undefined),
  wheel,
};

const ONLY_2D = "Only a 2D view has a zoom";

export const setZoom = defineCommand({
  id: "view.zoom",
  title: "Zoom",
  args: z.strictObject({
    percent: z
      .number()
      .min(ZOOM_RANGE.min * 100)
      .max(ZOOM_RANGE.max * 100),
  }),
  disabled: ({ tab }) => (tab.camera.flat ? undefined : ONLY_2D),
  checked: ({ tab }, { percent }) => Math.abs((tab.camera.zoom * 100) / percent - 1) < 1e-6,
  run({ tab: { camera } }, { percent }) {
    if (!camera.flat) throw new UserError(`${ONLY_2D}.`);
    camera.set({ distance: camera.distanceAtZoom(percent / 100) });
  },
});
