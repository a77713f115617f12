import type { Transaction } from "../../document/index.ts";
import {
  CLICK_PIXELS,
  distanceBetween,
  type Editor,
  type Gesture,
  type Hint,
  type Point,
  type PointerInput,
} from "../../editor/index.ts";
import type { Signal } from "../../plugin/index.ts";
import { describeNodes } from "../../scene/index.ts";
import { changesNothing, type Delta } from "./delta.ts";
import type { GizmoFrame, GizmoState } from "./gizmo-state.ts";
import type { GizmoHandle } from "./layout.ts";
import { type Measure, measureMove, measureRotation, measureScale } from "./measure.ts";
import { Movers } from "./movers.ts";

const KINDS = {
  move: { verb: "Move", measure: measureMove },
  rotate: { verb: "Rotate", measure: measureRotation },
  scale: { verb: "Scale", measure: measureScale },
} as const;

/** One drag of a gizmo handle: one transaction, rewritten from the starting poses on every move. */
export class Drag implements Gesture {
  readonly cursor = "grabbing";
  readonly hints: readonly Hint[] = [
    { keys: ["Escape"], text: "Cancel" },
    { button: "right", text: "Cancel" },
  ];
  readonly interrupted: Signal;
  /** What has been applied so far. */
  delta: Delta | undefined;
  pointer: Point;
  private dragged = false;
  private readonly transaction: Transaction;
  private readonly measure: Measure;
  private readonly movers: Movers;

  constructor(
    private readonly editor: Editor,
    private readonly state: GizmoState,
    readonly tool: keyof typeof KINDS,
    readonly handle: GizmoHandle,
    readonly frame: GizmoFrame,
    readonly press: Point,
  ) {
    const { camera, document } = editor.tab;
    const { targets } = state;
    this.pointer = press;
    this.transaction = document.begin(`${KINDS[tool].verb} ${describeNodes(targets)}`);
    this.interrupted = this.transaction.closed;
    const local = state.space.value === "local";
    this.measure = KINDS[tool].measure({ camera, frame, axes: handle.axes, press, local });
    this.movers = new Movers(targets, frame, state.pivot.value === "individual");
    state.drag = this;
    editor.viewport.requestFrame();
  }

  move(input: PointerInput): void {
    if (input.x === this.pointer.x && input.y === this.pointer.y) return;
    this.pointer = input;
    this.dragged ||= distanceBetween(input, this.press) >= CLICK_PIXELS;
    const delta = this.measure(input);
    if (delta) this.apply(delta);
    this.editor.viewport.requestFrame();
  }

  /** In a dense level the next thing to add to the selection is often right under a handle. */
  passesClick({ shift, mod }: PointerInput): boolean {
    return !this.dragged && (shift || mod);
  }

  release(input: PointerInput): void {
    this.move(input);
    this.end();
    this.transaction.commit();
  }

  cancel(): void {
    this.end();
    this.transaction.cancel();
  }

  private apply(delta: Delta): void {
    this.delta = delta;
    if (changesNothing(delta)) this.transaction.reset();
    else this.transaction.update((transaction) => this.movers.apply(transaction, delta));
  }

  private end(): void {
    this.state.drag = undefined;
    this.editor.viewport.requestFrame();
  }
}
