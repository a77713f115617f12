import type { Vector2 } from "three";
import {
  type ButtonInput,
  defineService,
  type Editor,
  type Gesture,
  type PointerInput,
} from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import type { ShapeKind } from "../shapes/schema.ts";
import { DrawShapeGesture } from "./draw-shape-gesture.ts";
import { DrawingPlane } from "./drawing-plane.ts";
import { ShapeOptions } from "./shape-options.ts";

/** Where a press would begin a footprint. */
export interface Aim {
  readonly plane: DrawingPlane;
  readonly point: Vector2;
}

/** Which shape a drag in the view draws, if any. */
class DrawTool {
  readonly armed = new Cell<ShapeKind | undefined>(undefined);
  readonly aim = new Cell<Aim | undefined>(undefined);
  lastKind: ShapeKind = "box";
  private readonly options = new ShapeOptions();

  constructor(private readonly editor: Editor) {
    this.aim.subscribe(editor.viewport.requestFrame);
    this.armed.subscribe((kind) => {
      this.lastKind = kind ?? this.lastKind;
      this.aim.set(undefined);
      editor.commandStateChanged.emit();
      editor.viewport.requestFrame();
    });
  }

  hover(input: PointerInput | undefined): boolean {
    this.aim.set(input && this.armed.value ? this.aimAt(input) : undefined);
    return input !== undefined && this.armed.value !== undefined;
  }

  press(input: ButtonInput): Gesture | undefined {
    const kind = this.armed.value;
    const aim = kind && input.button === "left" ? this.aimAt(input) : undefined;
    this.aim.set(undefined);
    return kind && aim && new DrawShapeGesture(this.editor, kind, aim.plane, aim.point, input, this.options);
  }

  private aimAt(input: PointerInput): Aim | undefined {
    const plane = new DrawingPlane(this.editor, input);
    const point = plane.locate(input)?.snapped;
    return point && { plane, point };
  }
}

export const drawTool = defineService((editor) => new DrawTool(editor));
