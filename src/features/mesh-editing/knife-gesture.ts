import type { Vector3 } from "three";
import {
  distanceBetween,
  distanceToLine,
  type Editor,
  type Gesture,
  type Hint,
  type KeyInput,
  lineOnScreen,
  OVERLAY_COLORS,
  type Painter,
  type Point,
  type PointerInput,
  polygonOnScreen,
} from "../../editor/index.ts";
import type { Signal } from "../../plugin/index.ts";
import type { MeshTarget } from "./element-editing.ts";
import { type KnifePoint, knifePointAt } from "./knife-point.ts";
import { MeshView } from "./mesh-view.ts";
import { writeEdited } from "./operation-table.ts";
import { knife, whyNotKnife } from "./operations.ts";
import { Preview } from "./preview.ts";

const SAME_PIXELS = 8;
/** A click that just misses the mesh's outline still means it. */
const NEAR_MISSES = [0, 1, 2, 3].map((quarter) => ({
  x: 6 * Math.cos((quarter * Math.PI) / 2),
  y: 6 * Math.sin((quarter * Math.PI) / 2),
}));
/** A first click this near to an edge is as much on the face beyond it. */
const TIE_PIXELS = 2;

const HINTS: readonly Hint[] = [
  { button: "left", text: "Add a point. Reaching a side, or the first point, cuts" },
  { keys: ["Enter"], text: "Cut" },
  { keys: ["Backspace"], text: "Take a point back" },
  { keys: ["Escape"], text: "Cancel" },
];

/** Cuts one face along the points that are clicked on it. The mesh shows the cut as it would be with the next. */
export class KnifeGesture implements Gesture {
  readonly cursor = "crosshair";
  readonly hints = HINTS;
  readonly interrupted: Signal;
  private readonly preview: Preview;
  private readonly view: MeshView;
  private points: KnifePoint[] = [];
  private next: KnifePoint | undefined;
  private face: number | undefined;
  /** The faces of the first click: one, or those that meet right under it. */
  private firstFaces: readonly number[] = [];

  constructor(
    private readonly editor: Editor,
    private readonly target: MeshTarget,
  ) {
    this.preview = new Preview(editor, target, `Knife on ${target.node.label}`);
    this.interrupted = this.preview.closed;
    this.view = new MeshView(editor.tab.camera, target.node, target.solid.mesh);
  }

  move(input: PointerInput): void {
    const under = this.faceNear(input);
    if (this.points.length === 0 || (this.points.length === 1 && this.firstFaces.includes(under ?? -1)))
      this.face = under;
    const [first] = this.points;
    const closes = first && this.points.length > 2 && this.isAt(first.point, input);
    this.next = closes
      ? first
      : this.face === undefined
        ? undefined
        : knifePointAt(this.editor, this.view, this.face, input);
    this.show(this.next ? [...this.points, this.next] : this.points);
  }

  continues(input: PointerInput): boolean {
    this.move(input);
    const { next, points } = this;
    const last = points.at(-1);
    if (last && (this.isAt(last.point, input) || next?.point.equals(last.point))) return points.length < 2;
    if (!next) return true;
    if (!last) this.firstFaces = this.facesAt(input);
    this.points = [...points, next];
    const reachesSide = next.isOnOutline && points[0]?.isOnOutline && this.canCut(this.points);
    return !reachesSide && next !== points[0];
  }

  release(): void {
    this.show(this.points);
    this.preview.commit();
  }

  cancel(): void {
    this.preview.cancel();
  }

  keyDown(input: KeyInput): boolean {
    if (input.key === "Enter") this.release();
    else if (input.key === "Backspace") {
      this.points = this.points.slice(0, -1);
      this.show(this.points);
    }
    return !input.mod;
  }

  paint(painter: Painter): void {
    const { camera } = this.view;
    const { amber, accent } = OVERLAY_COLORS;
    if (this.face !== undefined)
      painter.wash([polygonOnScreen(camera, this.view.cornersOf(this.face))], {
        color: accent,
        opacity: 0.18,
      });
    const path = [...this.points, ...(this.next ? [this.next] : [])].map(({ point }) => point);
    painter.segments(lineOnScreen(camera, path), { color: amber, width: 2 });
    for (const point of path) painter.disc(camera.toScreen(point), 4, { color: amber });
    const tip = this.next && camera.toScreen(this.next.point);
    if (tip && this.preview.problem)
      painter.label({ x: tip.x + 18, y: tip.y - 22 }, this.preview.problem, amber);
  }

  private isAt(point: Vector3, pixel: Point): boolean {
    return distanceBetween(this.view.camera.toScreen(point), pixel) <= SAME_PIXELS;
  }

  private faceNear({ x, y }: Point): number | undefined {
    const hits = [{ x: 0, y: 0 }, ...NEAR_MISSES].map((miss) =>
      this.view.faceAt({ x: x + miss.x, y: y + miss.y }),
    );
    return hits.find(Boolean)?.face;
  }

  private facesAt(pixel: Point): number[] {
    const { view } = this;
    const touches = (face: number): boolean => {
      const corners = view.cornersOf(face);
      const isOnOutline = distanceToLine(pixel, polygonOnScreen(view.camera, corners)) <= TIE_PIXELS;
      return (
        isOnOutline &&
        view.looksAtCamera(face) &&
        corners.some((corner) => view.cornersOf(this.face as number).includes(corner))
      );
    };
    return [...view.mesh.faces.keys()].filter((face) => face === this.face || touches(face));
  }

  private local(points: readonly KnifePoint[]): Vector3[] {
    const toLocal = this.target.node.worldMatrix().invert();
    return points.map(({ point }) => point.clone().applyMatrix4(toLocal));
  }

  private canCut(points: readonly KnifePoint[]): boolean {
    return whyNotKnife(this.target.solid.mesh, this.face as number, this.local(points)) === undefined;
  }

  private show(points: readonly KnifePoint[]): void {
    const { editor, target, face } = this;
    const distinct = points.filter(({ point }, index) => !points[index - 1]?.point.equals(point));
    this.preview.show((transaction) => {
      if (face === undefined || distinct.length < 2) transaction.reset();
      else writeEdited(editor, transaction, target, knife(target.solid.mesh, face, this.local(distinct)));
    });
  }
}
