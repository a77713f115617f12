import type Rapier from "@dimforge/rapier3d-compat";
import { MathUtils, Quaternion, Vector3 } from "three";
import { type JsonObject, own, readValues, type ValuesOf } from "../../document/index.ts";
import { inTreeOrder, type Scene, type SceneNode } from "../../scene/index.ts";
import type { Bodies } from "./bodies.ts";
import type { SimulatedBody } from "./body.ts";
import { sameItems } from "./colliders.ts";
import { Placement } from "./placement.ts";
import { Joint } from "./schema.ts";
import type { Solver } from "./solver.ts";

type JointValues = ValuesOf<typeof Joint.fields>;

interface End {
  /** Undefined for the world. */
  readonly body: SimulatedBody | undefined;
  readonly anchor: Vector3;
  /** Its X is the joint's axis. */
  readonly turn: Quaternion;
}

/** How the bodies stood when they were joined. It outlasts edits of limits and motors, which count from there. */
interface Grip {
  readonly inputs: readonly unknown[];
  readonly near: End;
  readonly far: End;
  readonly distance: number;
}

interface Made {
  readonly stored: JsonObject | undefined;
  readonly grip: Grip;
  readonly joint: Rapier.ImpulseJoint;
}

const X = new Vector3(1, 0, 0);
/** So firm that a motor is held back only by its force. */
const MOTOR_FIRMNESS = 1e6;
/** With fewer, a motor falls well short of its speed when the body's weight is far from the hinge. */
const MOTOR_ITERATIONS = 32;

function endAt(body: SimulatedBody | undefined, point: Vector3, turn: Quaternion): End {
  const placement = body?.inScene() ?? new Placement();
  return { body, anchor: placement.toLocal(point), turn: placement.turn.invert().multiply(turn) };
}

export class Joints {
  private readonly made = new Map<SceneNode, Made>();
  private ground: Rapier.RigidBody | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly solver: Solver,
    private readonly bodies: Bodies,
  ) {}

  update(): void {
    const nodes = this.scene.withComponent(Joint.name);
    for (const node of this.made.keys()) if (!nodes.has(node)) this.remove(node);
    for (const node of inTreeOrder([...nodes])) this.updateOne(node);
  }

  private updateOne(node: SceneNode): void {
    const stored = own(node.record.components, Joint.name);
    const values = readValues(Joint, stored);
    const other = values.other ? this.scene.node(values.other.node) : undefined;
    const [near, far] = [this.bodies.around(node), this.bodies.around(other)];
    if (!near || near === far || (values.other && !other)) {
      this.remove(node);
      return;
    }
    const inputs = [near, far, other, values.type, ...values.anchor, ...values.axis, ...values.otherAnchor];
    const known = this.made.get(node);
    const kept = known && sameItems(known.grip.inputs, inputs) ? known.grip : undefined;
    if (kept && known?.stored === stored) return;
    this.remove(node);
    const grip = kept ?? { inputs, ...this.gripOf(node, other, values) };
    this.made.set(node, { stored, grip, joint: this.create(values, grip) });
  }

  private gripOf(node: SceneNode, other: SceneNode | undefined, values: JointValues): Omit<Grip, "inputs"> {
    const matrix = node.worldMatrix();
    const point = new Vector3(...values.anchor).applyMatrix4(matrix);
    const isTether = values.type === "spring" || values.type === "rope";
    const farPoint = isTether
      ? new Vector3(...values.otherAnchor).applyMatrix4((other ?? this.scene.root).worldMatrix())
      : point;
    const axis = new Vector3(...values.axis).transformDirection(matrix);
    const turn = this.solver.dimension.is2d
      ? new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.atan2(axis.y, axis.x))
      : new Quaternion().setFromUnitVectors(X, axis);
    return {
      near: endAt(this.bodies.around(node), point, turn),
      far: endAt(this.bodies.around(other), farPoint, turn),
      distance: point.distanceTo(farPoint),
    };
  }

  private create(values: JointValues, grip: Grip): Rapier.ImpulseJoint {
    const { world, dimension } = this.solver;
    const { near, far } = grip;
    this.ground ??= world.createRigidBody(dimension.rapier.RigidBodyDesc.fixed());
    const joint = world.createImpulseJoint(
      this.describe(values, grip),
      far.body?.rigid ?? this.ground,
      near.body?.rigid ?? this.ground,
      true,
    );
    this.setEnd("jointSetLocalFrame1", joint, far);
    this.setEnd("jointSetLocalFrame2", joint, near);
    joint.setContactsEnabled(values.collide);
    if (values.type === "hinge" || values.type === "slider")
      this.limitAndDrive(joint as Rapier.UnitImpulseJoint, values);
    return joint;
  }

  /** The 2D build's joints have no method for this, though what they wrap has. */
  private setEnd(method: `jointSetLocalFrame${1 | 2}`, { handle }: Rapier.ImpulseJoint, end: End): void {
    const { rapier, rotation } = this.solver.dimension;
    const [anchor, turn] = [
      rapier.VectorOps.intoRaw(end.anchor),
      rapier.RotationOps.intoRaw(rotation(end.turn)),
    ];
    this.solver.world.impulseJoints.raw[method](handle, anchor, turn);
    anchor.free();
    turn.free();
  }

  private describe({ type, length, stiffness, damping }: JointValues, { distance }: Grip): Rapier.JointData {
    const { rapier, rotation, is2d, unit } = this.solver.dimension;
    const { JointData } = rapier;
    const [origin, unturned] = [new Vector3(), rotation(new Quaternion())];
    if (type === "fixed") return JointData.fixed(origin, unturned, origin, unturned);
    if (type === "slider") return JointData.prismatic(origin, origin, X);
    if (type === "spring") return JointData.spring(length || distance, stiffness, damping, origin, origin);
    if (type === "rope") return JointData.rope(length || distance || unit / 1000, origin, origin);
    return type === "ball" && !is2d
      ? JointData.spherical(origin, origin)
      : JointData.revolute(origin, origin, X);
  }

  private limitAndDrive(joint: Rapier.UnitImpulseJoint, values: JointValues): void {
    const { type, limited, min, max, motorSpeed, motorForce } = values;
    const scale = type === "hinge" ? MathUtils.DEG2RAD : 1;
    if (limited) joint.setLimits(Math.min(min, max) * scale, Math.max(min, max) * scale);
    if (motorForce === 0) return;
    joint.body2().setAdditionalPgsIterations(MOTOR_ITERATIONS);
    joint.configureMotorVelocity(motorSpeed * scale, MOTOR_FIRMNESS);
    joint.setMotorMaxForce(motorForce * this.solver.dimension.unit ** (type === "hinge" ? 2 : 1));
  }

  private remove(node: SceneNode): void {
    const made = this.made.get(node);
    if (!made) return;
    this.made.delete(node);
    // A body takes its joints with it.
    const ends = [made.grip.near, made.grip.far];
    if (ends.every(({ body }) => body?.isAlive !== false))
      this.solver.world.removeImpulseJoint(made.joint, true);
  }
}
