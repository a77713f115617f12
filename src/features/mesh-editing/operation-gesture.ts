import { MathUtils, type Vector3 } from "three";
import {
  chordOf,
  countingStep,
  type Editor,
  type Gesture,
  type Hint,
  type KeyInput,
  type PointerInput,
  pullAlongLine,
  roundToPointer,
  shareAlong,
  TypedAmount,
} from "../../editor/index.ts";
import type { Signal } from "../../plugin/index.ts";
import { tidy } from "../../scene/index.ts";
import { edgeOfKey, vertexAt } from "../meshes/schema.ts";
import { describeElements, type MeshTarget } from "./element-editing.ts";
import { normalOf, originOf } from "./element-frame.ts";
import {
  AXIS_NAMES,
  applyOperation,
  MIRROR_PLANES,
  type Operation,
  type Settings,
} from "./operation-table.ts";
import { Preview } from "./preview.ts";

const MOST_COUNT = 16;
/** Insets and bevels are far smaller than the grid's step, so they snap to a tenth of it. */
const FINE_STEPS = 10;
const POINTER_HINTS = {
  normal: "Move to pull it",
  sideways: "Move right for more",
  edge: "Move to slide it",
} as const;
const PLANE_NAMES = { max: "at its + side", min: "at its − side", origin: "through the origin" } as const;

function hintsFor({ defaults, pointer }: Operation): Hint[] {
  const counted = ["segments", "cuts"].find((name) => name in defaults);
  const hints: (Hint | false | undefined)[] = [
    { button: "left", text: pointer ? `${POINTER_HINTS[pointer]}, and click` : "Apply" },
    ("distance" in defaults || "slide" in defaults) && { keys: ["0–9"], text: "Type the amount" },
    counted !== undefined && { keys: ["[", "]"], text: `Fewer or more ${counted}` },
    defaults.axis && { keys: ["X", "Y", "Z"], text: "Axis, and again for its side" },
    defaults.axis && { keys: ["C"], text: "Keep the original" },
    { keys: ["Escape"], text: "Cancel" },
  ];
  return hints.flatMap((hint) => hint || []);
}

/** Shows an operation as its settings are changed by the pointer and by keys, until a click or Enter. */
export class OperationGesture implements Gesture {
  readonly cursor = "crosshair";
  readonly hints: readonly Hint[];
  readonly interrupted: Signal;
  readonly origin: Vector3;
  private readonly preview: Preview;
  private readonly typed = new TypedAmount();
  private readonly normal: Vector3;
  private settings: Settings;
  /** What the pointer measured when it was first seen. Its way from there is added to the default. */
  private start: number | undefined;
  private pointed: number | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly operation: Operation,
    private readonly target: MeshTarget,
  ) {
    const subject = target.elements.items.length > 0 ? describeElements(target.elements) : target.node.label;
    this.preview = new Preview(editor, target, `${operation.title} ${subject}`);
    this.interrupted = this.preview.closed;
    this.hints = hintsFor(operation);
    this.settings = operation.defaults;
    [this.origin, this.normal] = [originOf(target), normalOf(target)];
    const { pointer, pointerInside } = editor.input;
    this.start = pointerInside && pointer ? this.measure(pointer) : undefined;
    this.refresh();
  }

  /** Such as "Bevel 0.10 m · 2 segments". */
  get caption(): string {
    const { distance, slide, segments, cuts, axis, plane, copy } = this.current;
    const number = (value: number): string => (this.typed.text ? `${this.typed.text}_` : value.toFixed(2));
    const count = (value: number, noun: string): string => `${value} ${noun}${value === 1 ? "" : "s"}`;
    const parts = [
      distance !== undefined && (Number.isFinite(distance) ? `${number(distance)} m` : "all into one"),
      slide !== undefined && `slide ${number(slide)}`,
      segments !== undefined && count(segments, "segment"),
      cuts !== undefined && count(cuts, "cut"),
      axis && plane && `${axis.toUpperCase()} ${PLANE_NAMES[plane]}${copy ? ", keeping the original" : ""}`,
      this.preview.problem,
    ];
    return `${this.operation.title} ${parts.filter(Boolean).join(" · ")}`;
  }

  move(input: PointerInput): void {
    const measured = this.measure(input);
    this.start ??= measured;
    if (measured === undefined || this.start === undefined) return;
    const { distance, slide = 0 } = this.operation.defaults;
    const pointed = tidy(this.rounded((distance ?? slide) + measured - this.start, input));
    if (pointed === this.pointed) return;
    this.pointed = pointed;
    this.refresh();
  }

  continues(): boolean {
    return false;
  }

  release(): void {
    this.preview.commit();
  }

  cancel(): void {
    this.preview.cancel();
  }

  keyDown(input: KeyInput): boolean {
    if (input.key === "Enter") this.release();
    else if (input.mod || input.alt) return false;
    else if (this.takeKey(input)) this.refresh();
    return true;
  }

  private get amountName(): "distance" | "slide" | undefined {
    return (["distance", "slide"] as const).find((name) => name in this.settings);
  }

  private get current(): Settings {
    const amount = this.typed.value ?? this.pointed;
    return this.amountName && amount !== undefined
      ? { ...this.settings, [this.amountName]: amount }
      : this.settings;
  }

  private takeKey(input: KeyInput): boolean {
    const { settings } = this;
    const counted = (["segments", "cuts"] as const).find((name) => name in settings);
    const letter = chordOf({ ...input, shift: false }).toLowerCase();
    const axis = settings.plane && AXIS_NAMES.find((name) => name === letter);
    if (counted && countingStep(input) !== 0)
      this.settings = {
        ...settings,
        [counted]: MathUtils.clamp((settings[counted] ?? 1) + countingStep(input), 1, MOST_COUNT),
      };
    else if (axis && settings.plane) {
      const next = MIRROR_PLANES[MIRROR_PLANES.indexOf(settings.plane) + 1] ?? MIRROR_PLANES[0];
      this.settings = { ...settings, axis, plane: axis === settings.axis ? next : MIRROR_PLANES[0] };
    } else if (letter === "c" && "copy" in settings) this.settings = { ...settings, copy: !settings.copy };
    else return this.amountName !== undefined && this.typed.take(input);
    return true;
  }

  /** In metres, or for a slide in half edges. */
  private measure(pointer: PointerInput): number | undefined {
    const { camera } = this.editor.tab;
    const { node, solid, elements } = this.target;
    const world = node.worldMatrix();
    if (this.operation.pointer === "edge") {
      const [from, to] = edgeOfKey(elements.items.at(-1) as number).map((vertex) =>
        camera.toScreen(vertexAt(solid.mesh, vertex).applyMatrix4(world)),
      );
      return from && to && 2 * shareAlong(pointer, from, to);
    }
    if (this.operation.pointer === "sideways") return (pointer.x * camera.metresPerPixel(this.origin)) / 2;
    return this.operation.pointer && pullAlongLine(camera, pointer, this.origin, this.normal);
  }

  private rounded(amount: number, pointer: PointerInput): number {
    const { snapping, tab } = this.editor;
    const { pointer: way } = this.operation;
    const snaps = snapping.isOn(pointer);
    if (way === "edge")
      return MathUtils.clamp(Math.round(amount * (snaps ? 8 : 100)) / (snaps ? 8 : 100), -1, 1);
    const step = snaps ? snapping.step("length") / (way === "sideways" ? FINE_STEPS : 1) : 0.001;
    const metres = snaps
      ? Math.round(amount / step) * step
      : roundToPointer(amount, tab.camera.metresPerPixel(this.origin), step);
    return way === "sideways" ? Math.max(metres, step) : metres;
  }

  private refresh(): void {
    const { editor, operation, target, current } = this;
    this.preview.show((transaction) => {
      // An extrusion of nothing would leave faces with no area behind.
      if (operation.pointer === "normal" && current.distance === 0) transaction.reset();
      else applyOperation(editor, transaction, operation, target, current);
    });
  }
}
