import {
  type ButtonInput,
  distanceBetween,
  type Editor,
  type Gesture,
  type PointerInput,
} from "../../editor/index.ts";
import type { BrushMode } from "./brush-mode.ts";
import { brushOf } from "./brush-state.ts";
import { Stroke, type Touch } from "./stroke.ts";

/** A long move is followed over the surface in steps of this many pixels, and not through the air. */
const PIXELS_A_STEP = 12;
/** A step that goes this many times farther in the world than across the view has left one surface for another. */
const STEEPEST_STEP = 12;
const HINTS = [
  { keys: ["Shift"], text: "Invert" },
  { keys: ["Escape"], text: "Abandon the stroke" },
];

/** Takes a press that did nothing, so that it doesn't go on to select what it missed. */
export const IDLE_GESTURE: Gesture = {
  move: () => undefined,
  release: () => undefined,
  cancel: () => undefined,
};

function touchOf({ pressure = 1, shift }: PointerInput): Touch {
  return { pressure, invert: shift };
}

export function pressBrush(editor: Editor, mode: BrushMode, press: ButtonInput): Gesture | undefined {
  if (press.button !== "left") return undefined;
  const brush = brushOf(editor, mode);
  const tool = brush.tool.value;
  const { camera } = editor.tab;
  const refuse = (reason: string): Gesture => {
    editor.remarked.emit(reason);
    return IDLE_GESTURE;
  };
  const reason = tool.whyNot?.(editor);
  if (reason !== undefined) return refuse(reason);
  if (tool.press) return tool.press(editor, press);
  const hit = mode.surfaceAt(editor, camera.rayAt(press));
  if (!hit) return refuse(mode.whyMissed(editor, camera.rayAt(press)));
  const start = { hit, options: brush.optionsOf(tool), ...touchOf(press) };
  const stroke = new Stroke(editor, mode, tool, () => brush.settings.value, start);
  let last: PointerInput = press;

  const stepTo = (input: PointerInput): void => {
    const next = stroke.surfaceAt(camera.rayAt(input));
    if (next && !mode.isUpright) {
      const beside = camera.fromScreen(
        { x: input.x + PIXELS_A_STEP, y: input.y },
        camera.depthOf(next.point),
      );
      stroke.liftIfFarFrom(next, beside.distanceTo(next.point) * STEEPEST_STEP);
    }
    stroke.goTo(next, touchOf(input));
  };
  return {
    move(input) {
      const steps = Math.ceil(distanceBetween(last, input) / PIXELS_A_STEP);
      const between = (from: number, to: number, step: number): number => from + ((to - from) * step) / steps;
      for (let step = 1; step <= steps; step++) {
        const pressure = between(touchOf(last).pressure, touchOf(input).pressure, step);
        stepTo({ ...input, x: between(last.x, input.x, step), y: between(last.y, input.y, step), pressure });
      }
      last = input;
      stroke.flush();
      editor.viewport.requestFrame();
    },
    release() {
      const nothing = stroke.finish();
      if (nothing !== undefined) editor.remarked.emit(nothing);
    },
    cancel: stroke.edit.cancel,
    interrupted: stroke.edit.closed,
    hints: HINTS,
    cursor: "crosshair",
  };
}
