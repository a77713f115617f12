import { MathUtils, Quaternion, type Vector3 } from "three";
import { AmountDrag, chordOf, type Editor, type KeyInput, type PointerInput } from "../../editor/index.ts";
import {
  describeNodes,
  type SceneNode,
  withDescendants,
  worldAxes,
  worldVertices,
} from "../../scene/index.ts";
import { duplicateNodes } from "../nodes/commands.ts";
import { changesNothing, type Delta } from "./delta.ts";
import { type Gizmo, gizmoState } from "./gizmo-state.ts";
import { AXIS_INDEXES, AXIS_NAMES, type AxisIndex, type GizmoHandle } from "./layout.ts";
import {
  type Grab,
  type Measure,
  measureMove,
  measureRotation,
  measureScale,
  perAxis,
  ringAxis,
} from "./measure.ts";
import { Movers } from "./movers.ts";
import { worldChangeOf } from "./subjects.ts";

const KINDS = {
  move: { verb: "Move", measure: measureMove },
  rotate: { verb: "Rotate", measure: measureRotation },
  scale: { verb: "Scale", measure: measureScale },
} as const;

/** Every vertex of these many nodes is compared at each move. */
const MOST_JOINED = 256;

/** One drag of a gizmo handle. Every move rewrites the nodes from the poses that they had at the press. */
export class Drag extends AmountDrag {
  /** What has been applied so far. */
  delta: Delta | undefined;
  /** The handle's axes, until X, Y or Z chooses another. */
  grab: Grab;
  /** The vertex or surface point that the pivot is snapped to. */
  snappedTo: Vector3 | undefined;
  private measure: Measure;
  private measured: Delta | undefined;
  private moving:
    | {
        readonly movers: Pick<Movers, "apply" | "settle">;
        readonly roots: readonly SceneNode[];
        all?: Set<SceneNode>;
      }
    | undefined;
  private readonly startUp: Vector3;
  /** Of the moved nodes at the press, if it is one of those that snaps and not the pivot. */
  private readonly vertices: readonly Vector3[];

  constructor(
    editor: Editor,
    readonly gizmo: Gizmo,
    readonly handle: GizmoHandle,
    press: PointerInput,
  ) {
    const { tool, targets, frame, subject } = gizmo;
    const shiftVerb = subject ? subject.shiftVerb : "Duplicate";
    super(
      editor,
      press,
      `${(press.shift && shiftVerb) || KINDS[tool].verb} ${subject?.name ?? describeNodes(targets)}`,
    );
    const { camera, scene } = editor.tab;
    const local = editor.service(gizmoState).space.value !== "global";
    this.grab = { camera, frame, axes: handle.axes, press, local, is2d: scene.is2d };
    this.measure = KINDS[tool].measure(this.grab);
    this.hints = this.hints.toSpliced(2, 0, { keys: ["X", "Y", "Z"], text: "Axis" });
    const { target, fromVertex } = editor.snapping.settings.value;
    const joins = tool === "move" && target === "vertex" && fromVertex && !subject;
    this.vertices = joins
      ? worldVertices(
          withDescendants(targets)
            .filter((node) => !node.hidden)
            .slice(0, MOST_JOINED),
        )
      : [];
    this.startUp = (subject?.normalAxes() ?? worldAxes(targets.at(-1) as SceneNode))[1];
  }

  /** The gizmo stands in the middle of a mesh's elements, so it would cover those that are to be clicked next. */
  override passesClick(input: PointerInput): boolean {
    return super.passesClick(input) || (!this.begun && this.gizmo.subject !== undefined);
  }

  protected override takeKey(input: KeyInput): boolean {
    const letter = chordOf({ ...input, shift: false }).toLowerCase();
    const axis = AXIS_INDEXES.find((index) => AXIS_NAMES[index] === letter);
    if (axis === undefined) return super.takeKey(input);
    // In 2D things turn only about Z, and move and grow only along the other two.
    if (this.grab.is2d && (axis === 2) !== (this.gizmo.tool === "rotate")) return true;
    this.grab = { ...this.grab, axes: [axis] };
    this.measure = KINDS[this.gizmo.tool].measure(this.grab);
    this.measured = undefined;
    return true;
  }

  protected override apply(): void {
    this.measured = this.measure(this.pointer) ?? this.measured;
    this.snappedTo = undefined;
    const typed = this.typed.value;
    this.delta = typed === undefined ? this.measured && this.snapped(this.measured) : this.exactly(typed);
    const { delta } = this;
    if (!this.press.shift && (!delta || changesNothing(delta))) this.transaction.reset();
    else if (delta) this.transaction.update((transaction) => this.start().movers.apply(transaction, delta));
  }

  protected override finish(): void {
    const { delta } = this;
    if (!delta || changesNothing(delta)) this.transaction.cancel();
    else this.transaction.update((transaction) => this.start().movers.settle(transaction, delta));
  }

  private start(): NonNullable<Drag["moving"]> {
    if (this.moving) return this.moving;
    const { scene, selection } = this.editor.tab;
    const { subject, frame } = this.gizmo;
    const individual = this.editor.service(gizmoState).pivot.value === "individual";
    if (subject) {
      const rewrite = subject.grab(this.press.shift, individual);
      const apply: Movers["apply"] = (transaction, delta) =>
        rewrite(transaction, worldChangeOf(delta, frame));
      this.moving = { roots: [], movers: { apply, settle: () => undefined } };
      return this.moving;
    }
    let roots = this.gizmo.targets;
    if (this.press.shift) {
      roots = this.transaction.update((transaction) => duplicateNodes(transaction, scene, roots));
      selection.setWithin(this.transaction, roots);
    }
    this.moving = { roots, movers: new Movers(roots, frame, individual) };
    return this.moving;
  }

  private exactly(amount: number): Delta {
    const { axes, local, is2d } = this.grab;
    const { tool } = this.gizmo;
    if (tool === "rotate") return { kind: "rotate", axis: ringAxis(this.grab), degrees: amount };
    if (tool === "move")
      return {
        kind: "move",
        along: perAxis((axis) => (axis === (axes[0] ?? 0) ? amount : 0)),
        ownAxes: local,
      };
    const grows = (axis: AxisIndex): boolean =>
      axes.length > 0 ? axes.includes(axis) : !(is2d && axis === 2);
    return { kind: "scale", factors: perAxis((axis) => (grows(axis) ? amount : 1)) };
  }

  /** It is the movement that snaps and not each node's place, so offsets within the selection survive. */
  private snapped(delta: Delta): Delta {
    const { snapping } = this.editor;
    if (!this.snaps || this.isAtStart) return delta;
    if (delta.kind === "rotate") return { ...delta, degrees: snapping.round("angle", delta.degrees) };
    if (delta.kind === "scale") {
      const round = (factor: number): number => 1 + snapping.round("scale", factor - 1);
      const step = snapping.step("scale");
      return {
        ...delta,
        factors: perAxis((axis) =>
          Math.abs(round(delta.factors[axis])) < 1e-9 ? step : round(delta.factors[axis]),
        ),
      };
    }
    if (snapping.settings.value.target !== "grid") return this.towardsTarget() ?? delta;
    return { ...delta, along: perAxis((axis) => snapping.round("length", delta.along[axis])) };
  }

  private towardsTarget(): Delta | undefined {
    const { snapping } = this.editor;
    const moving = this.start();
    // A subject may snap to the rest of its own node, but not to where it has itself been carried.
    if (this.gizmo.subject) this.transaction.reset();
    moving.all ??= new Set(withDescendants(moving.roots));
    const target = snapping.targetAt(this.pointer, (node) => !moving.all?.has(node));
    if (!target) return undefined;
    this.snappedTo = target.point;
    const { frame, axes, is2d } = this.grab;
    // Following a surface means leaving the plane, so only a single axis holds a surface snap back.
    const free = axes.length === 0 || (axes.length === 2 && snapping.settings.value.target === "surface");
    const away = (vertex: Vector3): number => vertex.distanceToSquared(target.point);
    const source = this.vertices.reduce(
      (best, vertex) => (away(vertex) < away(best) ? vertex : best),
      this.vertices[0] ?? frame.origin,
    );
    const offset = target.point.clone().sub(source);
    const goes = (axis: AxisIndex): boolean => (free || axes.includes(axis)) && !(is2d && axis === 2);
    const along = perAxis((axis) => (goes(axis) ? offset.dot(frame.axes[axis]) : 0));
    if (!target.normal || !free) return { kind: "move", along, ownAxes: false };
    const { x, y, z, w } = new Quaternion().setFromUnitVectors(this.startUp, target.normal);
    const axis = target.normal.clone().set(x, y, z);
    const degrees = MathUtils.radToDeg(2 * Math.atan2(axis.length(), w));
    return {
      kind: "move",
      along,
      ownAxes: false,
      turn: degrees > 1e-5 ? { axis: axis.normalize(), degrees } : undefined,
    };
  }
}
