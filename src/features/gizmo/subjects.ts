import { MathUtils, Matrix4, Vector3 } from "three";
import type { Transaction } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { defineExtensionPoint } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import type { Delta } from "./delta.ts";
import type { Axes, GizmoFrame, Pivot } from "./gizmo-state.ts";

/** A drag's change, in the world. Given a point, it turns and grows about that and not about the gizmo. */
export type WorldChange = (about?: Vector3) => Matrix4;

/** Something within a node that the gizmo moves, such as some faces of its mesh. */
export interface GizmoSubject {
  readonly node: SceneNode;
  /** Such as "3 faces". */
  readonly name: string;
  /** What a drag with Shift does to it, such as "Extrude". Undefined if Shift makes no difference. */
  readonly shiftVerb: string | undefined;
  origin(pivot: Pivot): Vector3;
  /** With Y along its normal. */
  normalAxes(): Axes;
  /** Gives what rewrites it, at each move of a drag, from how it was at the press. */
  grab(shift: boolean, individual: boolean): (transaction: Transaction, change: WorldChange) => void;
}

export interface GizmoSubjectSource {
  readonly id: string;
  /** True while parts of nodes are being chosen, even if none is. */
  isOn(editor: Editor): boolean;
  /** Asked at each frame. */
  subject(editor: Editor): GizmoSubject | undefined;
}

export const gizmoSubjects = defineExtensionPoint<GizmoSubjectSource>(
  "gizmo subjects",
  (source) => source.id,
);

export function worldChangeOf(delta: Delta, { origin, axes }: GizmoFrame): WorldChange {
  const basis = new Matrix4().makeBasis(...axes);
  const linear = new Matrix4();
  const turn = delta.kind === "move" ? delta.turn : delta.kind === "rotate" ? delta : undefined;
  if (turn) linear.makeRotationAxis(turn.axis, MathUtils.degToRad(turn.degrees));
  if (delta.kind === "scale")
    linear
      .makeScale(...delta.factors)
      .premultiply(basis)
      .multiply(basis.clone().transpose());
  const shift = delta.kind === "move" ? new Vector3(...delta.along).applyMatrix4(basis) : new Vector3();
  return (about = origin) =>
    linear.clone().setPosition(about.clone().sub(about.clone().applyMatrix4(linear)).add(shift));
}
