import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { columnsOf, orthonormalBasis, poseOf, type SceneNode } from "../../scene/index.ts";

const ONE = new Vector3(1, 1, 1);
const Z = new Vector3(0, 0, 1);
const TOLERANCE = 1e-6;

/** A position and a turn with no scale, which is all that Rapier can give a body or a collider. */
export class Placement {
  readonly position = new Vector3();
  readonly turn = new Quaternion();

  copy({ position, turn }: Placement): this {
    this.position.copy(position);
    this.turn.copy(turn);
    return this;
  }

  matrix(): Matrix4 {
    return new Matrix4().compose(this.position, this.turn, ONE);
  }

  toWorld(point: Vector3): Vector3 {
    return point.clone().applyQuaternion(this.turn).add(this.position);
  }

  toLocal(point: Vector3): Vector3 {
    return point.clone().sub(this.position).applyQuaternion(this.turn.clone().invert());
  }
}

/** The turn about Z that takes Y towards `up`. A sprite that is flipped to face the other way has none. */
function flatTurn(up: Vector3): Quaternion {
  return new Quaternion().setFromAxisAngle(Z, Math.atan2(-up.x, up.y));
}

/** Splits a matrix into a placement, and the stretch, shear and mirror that must be baked into shapes. */
export function splitMatrix(matrix: Matrix4, is2d: boolean): { placement: Placement; stretch: Matrix4 } {
  const placement = new Placement();
  const axes = columnsOf(matrix);
  placement.position.setFromMatrixPosition(matrix);
  if (is2d) {
    placement.turn.copy(flatTurn(axes[1]));
    axes[0].z = axes[1].z = 0;
    axes[2].set(0, 0, axes[0].length());
  } else placement.turn.setFromRotationMatrix(orthonormalBasis(axes));
  const back = placement.turn.clone().invert();
  for (const axis of axes) axis.applyQuaternion(back);
  return { placement, stretch: new Matrix4().makeBasis(...axes) };
}

/** A mirror is a turn times −1, and −1 changes no other turn, so this is all that a child's turn depends on. */
export function turnOf(matrix: Matrix4): Quaternion {
  const axes = columnsOf(matrix);
  if (matrix.determinant() < 0) for (const axis of axes) axis.negate();
  return new Quaternion().setFromRotationMatrix(orthonormalBasis(axes));
}

/** The node's own rotation on top of its parent's. */
export function worldTurnOf(node: SceneNode): Quaternion {
  const [x, y, z] = poseOf(node.record).rotation.map(MathUtils.degToRad);
  const own = new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ"));
  return node.parent?.parent ? own.premultiply(turnOf(node.parent.worldMatrix())) : own;
}

/** Where the scene has a body's node. */
export function placementOf(node: SceneNode, is2d: boolean): Placement {
  const placement = new Placement();
  const turn = worldTurnOf(node);
  node.worldPosition(placement.position);
  placement.turn.copy(is2d ? flatTurn(new Vector3(0, 1, 0).applyQuaternion(turn)) : turn);
  return placement;
}

/** Whether a child of this matrix keeps its form as it turns. */
export function isEven(matrix: Matrix4, is2d: boolean): boolean {
  const axes = columnsOf(matrix).slice(0, is2d ? 2 : 3);
  const square = (axes[0] as Vector3).lengthSq();
  return (
    square > 0 &&
    axes.every((axis) =>
      axes.every((other) => Math.abs(axis.dot(other) / square - Number(axis === other)) < 1e-4),
    )
  );
}

export function nearlyEqual(first: Matrix4, second: Matrix4): boolean {
  return first.elements.every(
    (value, index) =>
      Math.abs(value - (second.elements[index] as number)) <= TOLERANCE * Math.max(1, Math.abs(value)),
  );
}
