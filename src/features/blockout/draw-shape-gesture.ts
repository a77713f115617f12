import { MathUtils, type Vector2, type Vector3 } from "three";
import type { Transaction } from "../../document/index.ts";
import {
  CLICK_PIXELS,
  chordOf,
  countingStep,
  distanceBetween,
  type Editor,
  type Gesture,
  type Hint,
  type KeyInput,
  type PointerInput,
  pullAlongLine,
  TypedAmount,
} from "../../editor/index.ts";
import type { Signal } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { Shape, type ShapeKind } from "../shapes/schema.ts";
import { type DrawingPlane, snapLength } from "./drawing-plane.ts";
import { DrawnNode } from "./drawn-node.ts";
import { type Pierced, solidsBehind } from "./pierced.ts";
import { type Placement, placementOf, type Sketch } from "./placement.ts";
import { countedFieldOf, type ShapeOptions } from "./shape-options.ts";

/** A side that snaps to nothing gets this, so that dragging along a line draws a wall. */
const THIN = Shape.fields.thickness.default;
const LONGEST = Shape.fields.size.max as number;
const [WIDTH, DEPTH, HEIGHT] = [0, 1, 2];

function hintsFor(kind: ShapeKind, first: string): Hint[] {
  const counted = countedFieldOf(kind);
  return [
    { button: "left", text: first },
    { keys: ["0–9", "Tab"], text: "Type sizes" },
    { keys: ["R"], text: "Turn" },
    ...(counted ? [{ keys: ["[", "]"], text: `Change the ${counted}` }] : []),
    { keys: ["Mod"], text: "Switch snapping" },
    { keys: ["Escape"], text: "Cancel" },
  ];
}

/** Draws one shape: a footprint while the button is held, and then a height until the next click. */
export class DrawShapeGesture implements Gesture {
  readonly cursor = "crosshair";
  readonly interrupted: Signal;
  /** The width, the depth and the height. */
  readonly typed = [new TypedAmount(), new TypedAmount(), new TypedAmount()] as const;
  /** Which of those the keys go to. */
  typing = WIDTH;
  hints: readonly Hint[];
  pointer: PointerInput;
  private readonly transaction: Transaction;
  private readonly node: DrawnNode;
  private reach: Vector2;
  private pointedHeight = 0;
  private turns = 0;
  private begun = false;
  private isHeld = true;
  /** Set once the footprint is done. */
  private pull:
    | { readonly origin: Vector3; readonly from: PointerInput; readonly behind: readonly Pierced[] }
    | undefined;

  constructor(
    private readonly editor: Editor,
    readonly kind: ShapeKind,
    readonly plane: DrawingPlane,
    private readonly from: Vector2,
    private readonly start: PointerInput,
    readonly options: ShapeOptions,
  ) {
    this.pointer = start;
    this.reach = from.clone().multiplyScalar(0);
    this.hints = hintsFor(kind, "Drag the footprint");
    this.transaction = editor.tab.document.begin("Draw");
    this.interrupted = this.transaction.closed;
    this.node = new DrawnNode(editor.tab, this.transaction, kind);
    options.forgetSteps();
  }

  get isPulling(): boolean {
    return this.pull !== undefined;
  }

  get sketch(): Sketch {
    const length = (field: number, pointed: number): number => {
      const typed = this.typed[field]?.value;
      const towards = field !== HEIGHT && pointed < 0 ? -1 : 1;
      return MathUtils.clamp(typed === undefined ? pointed : typed * towards, -LONGEST, LONGEST);
    };
    const to = this.from.clone().set(length(WIDTH, this.reach.x), length(DEPTH, this.reach.y)).add(this.from);
    const height = this.pull ? length(HEIGHT, this.pointedHeight) : 0;
    return { kind: this.kind, from: this.from, to, height, turns: this.turns };
  }

  get placement(): Placement {
    return placementOf(this.sketch, this.plane);
  }

  /** What it cuts: the solid that it is drawn on, and any other that the pull has reached. */
  get cut(): SceneNode[] {
    const { host } = this.plane;
    const depth = -this.sketch.height;
    if (!host || depth <= 0) return [];
    const reached = this.pull?.behind.filter(
      ({ node, depths: [first = 0] }) => node !== host && first < depth - 1e-4,
    );
    return [host, ...(reached ?? []).map(({ node }) => node)];
  }

  move(input: PointerInput): void {
    this.pointer = input;
    this.begun ||= distanceBetween(input, this.start) >= CLICK_PIXELS;
    if (this.pull) this.followHeight(this.pull);
    else if (this.begun) this.followFootprint();
    this.refresh();
  }

  pressAgain(): void {
    this.isHeld = false;
  }

  continues(input: PointerInput): boolean {
    this.move(input);
    if (!this.pull) return this.begun && this.finishFootprint();
    // Enter may have ended the footprint with the button still down.
    if (this.isHeld) return true;
    return !this.hasHeight();
  }

  /** A click draws nothing, and selects as usual. */
  passesClick(): boolean {
    return !this.begun;
  }

  release(): void {
    this.node.commit();
    this.editor.viewport.requestFrame();
  }

  cancel(): void {
    this.transaction.cancel();
    this.editor.viewport.requestFrame();
  }

  keyDown(input: KeyInput): boolean {
    if (input.mod || input.alt) {
      this.keyUp(input);
      return false;
    }
    const step = countingStep(input);
    if (input.key === "Enter") {
      if (this.pull ? this.hasHeight() : this.hasArea && !this.finishFootprint()) this.release();
      return true;
    }
    if (input.key === "Tab") this.typing = (this.typing + 1) % (this.pull ? 3 : 2);
    else if (chordOf({ ...input, shift: false }) === "R") this.turns += input.shift ? 3 : 1;
    else if (step !== 0) this.options.count(this.kind, this.placement.size[1], step);
    else this.begun = this.typed[this.typing]?.take(input) || this.begun;
    this.refresh();
    return true;
  }

  keyUp({ mod }: KeyInput): void {
    if (mod !== this.pointer.mod) this.move({ ...this.pointer, mod });
  }

  private get hasArea(): boolean {
    const { from, to } = this.sketch;
    return from.x !== to.x && from.y !== to.y;
  }

  private hasHeight(): boolean {
    const has = this.sketch.height !== 0 && this.hasArea;
    if (!has)
      this.editor.remarked.emit("Move the pointer away from the surface, or into it to cut, and then click");
    return has;
  }

  private followFootprint(): void {
    const located = this.plane.locate(this.pointer);
    if (!located) return;
    const [free, snapped] = [located.free.sub(this.from), located.snapped.clone().sub(this.from)];
    const thin = Math.min(THIN, this.editor.snapping.step("length"));
    const side = (axis: "x" | "y"): number => snapped[axis] || (free[axis] < -1e-3 ? -thin : thin);
    this.reach = snapped.lengthSq() === 0 ? snapped : snapped.clone().set(side("x"), side("y"));
  }

  /** True if there is a height to pull. */
  private finishFootprint(): boolean {
    const { from, to } = this.sketch;
    if (!this.hasArea) {
      this.editor.remarked.emit("That footprint is smaller than the grid. Drag further, or hold Ctrl");
      return false;
    }
    if (this.kind === "plane") {
      this.node.write(this.placement, {}, []);
      return false;
    }
    const { plane } = this;
    const behind = plane.host
      ? solidsBehind(this.editor, plane.pointAt(from.clone().lerp(to, 0.5)), plane.normal)
      : [];
    const origin = plane.pointAt(plane.locate(this.pointer)?.free ?? to);
    this.pull = { origin, from: this.pointer, behind };
    this.typing = HEIGHT;
    this.hints = hintsFor(
      this.kind,
      plane.host ? "Move out for a solid or in to cut, and click" : "Move for the height, and click",
    );
    this.editor.viewport.requestFrame();
    return true;
  }

  private followHeight({ origin, from, behind }: NonNullable<DrawShapeGesture["pull"]>): void {
    const { editor, plane, pointer } = this;
    const { camera } = editor.tab;
    const free =
      distanceBetween(pointer, from) < CLICK_PIXELS
        ? 0
        : pullAlongLine(camera, pointer, origin, plane.normal);
    if (free === undefined) return;
    const faces = behind.flatMap(({ depths }) => depths.filter((depth) => depth > 0).map((depth) => -depth));
    // A cutter's own corners are in the scene by now, so only a solid looks for a neighbour to be as tall as.
    const vertex =
      free > 0 && this.pointedHeight >= 0
        ? plane.vertexNear(pointer, (node) => node.id !== this.node.id)
        : undefined;
    const snapped =
      (vertex && Math.max(plane.heightOf(vertex), 0)) ||
      snapLength(editor, pointer, free, faces, camera.metresPerPixel(origin));
    this.pointedHeight = snapped || Math.sign(free) * Math.min(THIN, editor.snapping.step("length"));
  }

  private refresh(): void {
    if (!this.transaction.isOpen) return;
    const { placement } = this;
    if (this.sketch.height === 0 || !this.hasArea) this.node.erase();
    else this.node.write(placement, this.options.valuesOf(this.kind, placement.size[1]), this.cut);
    this.editor.viewport.requestFrame();
  }
}
