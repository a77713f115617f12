import { MathUtils, Matrix3, Matrix4, Vector3 } from "three";
import type { Transaction, Vec3 } from "../../document/index.ts";
import {
  anglesNear,
  composeLocal,
  type Pose,
  poseOf,
  type SceneNode,
  setPose,
  tidyScale,
  tidyVector,
  worldAxes,
} from "../../scene/index.ts";
import type { Delta, Turn } from "./delta.ts";
import type { Axes, GizmoFrame } from "./gizmo-state.ts";
import { backAlongTrail, samePlace, sameTurn } from "./pose-trail.ts";

/** What a parent does to its children's edits. Siblings share one. */
class ParentSpace {
  /** For offsets. All zeros if the parent has a scale of zero, so that its children then simply stay. */
  readonly fromWorld: Matrix3;
  /** The parent's turn and mirror without its scale, which is all that a child's rotation can answer to. */
  readonly turn: Matrix4;

  constructor(parent: SceneNode) {
    this.fromWorld = new Matrix3().setFromMatrix4(parent.worldMatrix()).invert();
    this.turn = new Matrix4().makeBasis(...worldAxes(parent));
  }
}

/** One node of a drag, as it was when the drag began. */
interface Mover {
  readonly node: SceneNode;
  readonly start: Pose;
  readonly parent: ParentSpace;
  readonly worldPosition: Vector3;
  axes?: Axes;
}

const offset = new Vector3();
const arm = new Vector3();
const scratch = new Matrix4();

function combine(axes: Axes, [x, y, z]: Vec3, target: Vector3): Vector3 {
  return target
    .set(0, 0, 0)
    .addScaledVector(axes[0], x)
    .addScaledVector(axes[1], y)
    .addScaledVector(axes[2], z);
}

/** The start position, moved by an offset in the world. */
function displaced({ start: { position }, parent }: Mover, worldOffset: Vector3): Vec3 {
  const { x, y, z } = worldOffset.applyMatrix3(parent.fromWorld);
  return tidyVector(position[0] + x, position[1] + y, position[2] + z, position);
}

/** Applies a drag's delta to many nodes at once. */
export class Movers {
  private readonly movers: readonly Mover[];

  /** With `individual`, each node turns and grows about its own origin and not the gizmo's. */
  constructor(
    nodes: readonly SceneNode[],
    private readonly frame: GizmoFrame,
    private readonly individual: boolean,
  ) {
    const spaces = new Map<SceneNode, ParentSpace>();
    this.movers = nodes.map((node) => {
      const above = node.parent as SceneNode;
      const parent = spaces.get(above) ?? new ParentSpace(above);
      spaces.set(above, parent);
      return { node, parent, start: poseOf(node.record), worldPosition: node.worldPosition() };
    });
  }

  apply(transaction: Transaction, delta: Delta): void {
    const poseFor = this.planFor(delta);
    for (const mover of this.movers) setPose(transaction, mover.node, poseFor(mover));
  }

  /** Like `apply`, for the last time. It costs more, because it checks for a return to where a node was before. */
  settle(transaction: Transaction, delta: Delta): void {
    if (delta.kind !== "rotate") return;
    const poseFor = this.planFor(delta);
    for (const mover of this.movers) {
      const { start } = mover;
      const { position = start.position, rotation = start.rotation } = poseFor(mover);
      const settled = { rotation: backAlongTrail(start.rotation, rotation, sameTurn) };
      const moved = position !== start.position;
      setPose(
        transaction,
        mover.node,
        moved ? { ...settled, position: backAlongTrail(start.position, position, samePlace) } : settled,
      );
    }
  }

  private planFor(delta: Delta): (mover: Mover) => Partial<Pose> {
    if (delta.kind === "rotate") return this.rotation(delta, undefined);
    if (delta.kind === "scale") return (mover) => this.scaled(mover, delta.factors);
    const shift = combine(this.frame.axes, delta.along, new Vector3());
    if (delta.turn) return this.rotation(delta.turn, shift);
    if (!delta.ownAxes) return (mover) => ({ position: displaced(mover, offset.copy(shift)) });
    return (mover) => {
      mover.axes ??= worldAxes(mover.node);
      return { position: displaced(mover, combine(mover.axes, delta.along, offset)) };
    };
  }

  private rotation({ axis, degrees }: Turn, shift: Vector3 | undefined): (mover: Mover) => Partial<Pose> {
    const turn = new Matrix4().makeRotationAxis(axis, MathUtils.degToRad(degrees));
    const turnWithin = new Map<ParentSpace, Matrix4>();
    return (mover) => {
      const { start, parent } = mover;
      // The world's turn as the parent sees it. Under a mirror this reverses it, so the node follows the pointer.
      const local =
        turnWithin.get(parent) ?? parent.turn.clone().transpose().multiply(turn).multiply(parent.turn);
      turnWithin.set(parent, local);
      const rotation = anglesNear(
        composeLocal({ rotation: start.rotation }, scratch).premultiply(local),
        start.rotation,
      );
      if (this.staysPut(mover))
        return shift ? { rotation, position: displaced(mover, offset.copy(shift)) } : { rotation };
      offset.copy(arm).applyMatrix4(turn).sub(arm);
      return { rotation, position: displaced(mover, shift ? offset.add(shift) : offset) };
    };
  }

  private scaled(mover: Mover, [x, y, z]: Vec3): Partial<Pose> {
    const was = mover.start.scale;
    const scale = tidyScale(was[0] * x, was[1] * y, was[2] * z, was);
    if (this.staysPut(mover)) return { scale };
    const { axes } = this.frame;
    const growth: Vec3 = [arm.dot(axes[0]) * (x - 1), arm.dot(axes[1]) * (y - 1), arm.dot(axes[2]) * (z - 1)];
    return { scale, position: displaced(mover, combine(axes, growth, offset)) };
  }

  /** Also leaves the way from the pivot to the node in `arm`. */
  private staysPut(mover: Mover): boolean {
    return arm.subVectors(mover.worldPosition, this.frame.origin).lengthSq() < 1e-18 || this.individual;
  }
}
