import type { Vector3 } from "three";
import {
  distanceBetween,
  type Editor,
  type Gesture,
  type Hint,
  type PointerInput,
} from "../../editor/index.ts";
import type { Signal } from "../../plugin/index.ts";

/** What a tool makes of a second point, once it has its first. */
export interface Span {
  readonly hints: readonly Hint[];
  /** Where the pointer is, if not on the surface under it. */
  pointAt?(input: PointerInput): Vector3 | undefined;
  reach(point: Vector3): void;
  finish(): void;
  cancel(): void;
  readonly interrupted?: Pick<Signal, "subscribe">;
  /** The id of the node that it is making, which the pointer passes through. */
  readonly making?: string;
}

const DRAG_PIXELS = 6;

export function surfaceUnder(editor: Editor, input: PointerInput, ignored?: string): Vector3 {
  return editor.picker.surface("drop", input, (node) => node.id !== ignored).point;
}

/** Takes two points, by a drag or by two clicks. A second click on the first point is not taken. */
export function spanGesture(editor: Editor, press: PointerInput, span: Span): Gesture {
  const move = (input: PointerInput): void => {
    const point = span.pointAt ? span.pointAt(input) : surfaceUnder(editor, input, span.making);
    if (point) span.reach(point);
  };
  return {
    hints: [...span.hints, { keys: ["Escape"], text: "Cancel" }],
    cursor: "crosshair",
    ...(span.interrupted && { interrupted: span.interrupted }),
    move,
    continues: (input) => distanceBetween(input, press) < DRAG_PIXELS,
    release(input) {
      move(input);
      span.finish();
    },
    cancel: span.cancel,
  };
}
