import { Vector3 } from "three";
import {
  CLICK_PIXELS,
  defineService,
  distanceBetween,
  type Editor,
  type Gesture,
  type Hint,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type PointerInput,
} from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";

const VERTEX_PIXELS = 10;
const AXES = ["x", "y", "z"] as const;

export interface Tape {
  readonly from: Vector3;
  readonly to: Vector3;
}

/** The measurement that is shown. It stays until it is put away, and belongs to no document. */
export const tape = defineService((editor) => {
  const shown = new Cell<Tape | undefined>(undefined);
  editor.tabs.active.subscribe(() => shown.set(undefined));
  shown.subscribe(editor.viewport.requestFrame);
  return shown;
});

const HINTS: readonly Hint[] = [
  { button: "left", text: "Drag, or click twice, to measure" },
  { keys: ["Shift"], text: "Along one axis" },
  { keys: ["Escape"], text: "Cancel" },
];

/** Lays the tape between two points: each on a vertex if one is near, and otherwise on the surface. */
export class TapeGesture implements Gesture {
  readonly cursor = "crosshair";
  readonly hints = HINTS;
  private start: { readonly point: Vector3; readonly pixel: PointerInput } | undefined;

  constructor(private readonly editor: Editor) {}

  pressAgain(input: PointerInput): void {
    this.start ??= { point: this.pointAt(input), pixel: input };
  }

  move(input: PointerInput): void {
    const to = this.pointAt(input);
    const from = this.start?.point ?? to;
    const lengths = AXES.map((axis) => Math.abs(to[axis] - from[axis]));
    const axis = lengths.indexOf(Math.max(...lengths));
    this.editor
      .service(tape)
      .set({ from, to: input.shift ? from.clone().setComponent(axis, to.getComponent(axis)) : to });
  }

  continues(input: PointerInput): boolean {
    return !this.start || distanceBetween(input, this.start.pixel) < CLICK_PIXELS;
  }

  release(input: PointerInput): void {
    this.move(input);
  }

  cancel(): void {
    this.editor.service(tape).set(undefined);
    this.editor.commandStateChanged.emit();
  }

  private pointAt(input: PointerInput): Vector3 {
    const { snapping, tab } = this.editor;
    const vertex = snapping.vertexNear(input, () => true);
    const isNear = vertex && distanceBetween(tab.camera.toScreen(vertex), input) <= VERTEX_PIXELS;
    return isNear ? vertex : snapping.landing(input, () => true);
  }
}

export const tapeOverlay: Overlay = {
  id: "tape",
  layer: 80,
  paint(editor, painter) {
    const { from, to } = editor.service(tape).value ?? {};
    if (!from || !to) return;
    const { camera, scene } = editor.tab;
    const format = (length: number): string =>
      scene.is2d ? `${length.toFixed(1)} px` : `${length.toFixed(2)} m`;
    const spanned = AXES.filter((axis) => Math.abs(to[axis] - from[axis]) > 0.005);
    const corner = from.clone();
    for (const axis of spanned.length > 1 ? (["x", "z", "y"] as const) : []) {
      const leg = [corner.clone(), corner.setComponent(AXES.indexOf(axis), to[axis]).clone()];
      painter.segments(lineOnScreen(camera, leg), { color: OVERLAY_COLORS[axis], dashed: true });
    }
    const color = OVERLAY_COLORS.amber;
    painter.segments(lineOnScreen(camera, [from, to]), { color, width: 2 });
    for (const end of [from, to].map((point) => camera.toScreen(point)))
      if (end.inFront) painter.disc(end, 4, { color });
    const { x, y, inFront } = camera.toScreen(new Vector3().lerpVectors(from, to, 0.5));
    if (!inFront || spanned.length === 0) return;
    painter.label({ x: x + 10, y: y - 16 }, format(from.distanceTo(to)), color);
    const legs = spanned.map((axis) => `${axis.toUpperCase()} ${format(Math.abs(to[axis] - from[axis]))}`);
    if (legs.length > 1) painter.label({ x: x + 10, y: y + 8 }, legs.join("  "), OVERLAY_COLORS.dark);
  },
};
