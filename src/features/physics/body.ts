// A body's pose lives in two places. Rapier has it as of the last step, and the scene has what was last shown, which
// lies between two steps. So a change in the scene is taken over only for the part that someone else really changed:
// a script that turns a falling body must not also pull it back to where it was shown.
import type Rapier from "@dimforge/rapier3d-compat";
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { type JsonObject, jsonEqual, readValues, type ValuesOf, type Vec3 } from "../../document/index.ts";
import { poseOf, type SceneNode } from "../../scene/index.ts";
import type { Simulation } from "../../simulation/index.ts";
import { Placement, placementOf, turnOf, worldTurnOf } from "./placement.ts";
import { RigidBody } from "./schema.ts";
import type { Solver } from "./solver.ts";
import { Track } from "./track.ts";

/** A prop that is settled should stay near where it was put, and not tumble or roll away. */
const SETTLING_DAMPING = { linear: 1, angular: 6 };

type BodyValues = ValuesOf<typeof RigidBody.fields>;
export type BodyType = BodyValues["type"];

/** In metres a second. */
const FALLING_SPEED = 1;
const NEAR_POLE = 0.9999;
const { RAD2DEG } = MathUtils;
const scratch = new Placement();
const angles = new Euler();

export class SimulatedBody {
  readonly rigid: Rapier.RigidBody;
  values: BodyValues = readValues(RigidBody, undefined);
  type: BodyType | undefined;
  /** Where a kinematic body is to be after the next step. */
  readonly target = new Placement();
  /** A kinematic body's own speeds, if a script gave it any. The spin is in radians. */
  drift: { readonly velocity: Vector3; readonly spin: Vector3 } | undefined;
  /** Set once `moveAndSlide` has moved it. */
  walks = false;
  /** The nearest moving body above it. */
  carrier: SimulatedBody | undefined;
  isChanging = false;
  isAlive = true;
  /** Set if it is thin enough to get through a floor in one step. */
  isThin = false;
  private looksAhead = false;
  /** As in `values`, which would be one more trip to memory at each step. */
  private locksRotation = false;
  private readonly track = new Track();
  private stored: JsonObject | undefined;
  private readonly seenMatrix = new Matrix4();
  private seenPosition: Vec3 = [0, 0, 0];
  private seenRotation: Vec3 = [0, 0, 0];
  /** Undefined at the top level. */
  private toParent: { readonly matrix: Matrix4; readonly turn: Quaternion } | undefined;
  /** In 2D, the part of the node's rotation that is not about Z. */
  private tilt: Quaternion | undefined;

  constructor(
    readonly node: SceneNode,
    private readonly solver: Solver,
  ) {
    this.rigid = solver.world.createRigidBody(
      solver.dimension.rapier.RigidBodyDesc.dynamic().setUserData(this),
    );
    this.jumpToScene();
    this.see();
  }

  /** Whether physics says where it is. Otherwise the scene does. */
  get leads(): boolean {
    return this.type === "dynamic" || (this.type === "kinematic" && (this.walks || this.drift !== undefined));
  }

  /** As of the last step. */
  get current(): Placement {
    return this.track.latest();
  }

  inScene(): Placement {
    return placementOf(this.node, this.solver.dimension.is2d);
  }

  /** Gives false if nothing had changed. */
  configure(stored: JsonObject | undefined, forcedType: BodyType | undefined): boolean {
    if (this.type && stored === this.stored) return false;
    const { rigid } = this;
    const { Dynamic, Fixed, KinematicPositionBased } = this.solver.dimension.rapier.RigidBodyType;
    const values = readValues(RigidBody, stored);
    const type = forcedType ?? values.type;
    if (type !== this.type) {
      rigid.setBodyType({ dynamic: Dynamic, static: Fixed, kinematic: KinematicPositionBased }[type], true);
      this.target.copy(this.current);
      this.drift = undefined;
      this.walks = false;
    }
    Object.assign(this, { stored, values, type, locksRotation: values.lockRotation });
    const least = forcedType === "dynamic" ? SETTLING_DAMPING : undefined;
    rigid.setLinearDamping(Math.max(values.linearDamping, least?.linear ?? 0));
    rigid.setAngularDamping(Math.max(values.angularDamping, least?.angular ?? 0));
    rigid.setGravityScale(values.gravityScale, true);
    rigid.lockRotations(values.lockRotation, true);
    if (values.lockRotation) rigid.setAngvel(this.solver.dimension.spin(new Vector3()), true);
    rigid.enableCcd(values.continuous);
    rigid.wakeUp();
    return true;
  }

  /** Notes the scene's pose as one that physics knows of. */
  see(): void {
    const { position, rotation } = poseOf(this.node.record);
    this.node.worldMatrix(this.seenMatrix);
    this.seenPosition = position;
    this.seenRotation = rotation;
  }

  /** Takes over what has changed in the scene. */
  follow(): void {
    const { position, rotation } = poseOf(this.node.record);
    const placement = this.inScene();
    const matrix = this.node.worldMatrix();
    const isOnItsOwn = this.leads && this.carrier?.type === "kinematic";
    const differs = (start: number, end: number): boolean =>
      matrix.elements
        .slice(start, end)
        .some((value, index) => value !== this.seenMatrix.elements[start + index]);
    const moved = isOnItsOwn ? !jsonEqual(position, this.seenPosition) : differs(12, 15);
    const turned = isOnItsOwn ? !jsonEqual(rotation, this.seenRotation) : differs(0, 12);
    if (this.type === "kinematic" && !this.leads) this.target.copy(placement);
    else {
      if (moved) this.jumpTo(placement.position);
      if (turned && this.type === "kinematic") this.target.turn.copy(placement.turn);
      else if (turned) this.turnTo(placement.turn);
    }
    const tilt = placement.turn.invert().multiply(worldTurnOf(this.node));
    this.tilt = Math.abs(tilt.w) < 1 - 1e-9 ? tilt : undefined;
    // Its carrier may have taken it along in the scene, and then it has yet to be put back.
    if (!this.carrier) this.readParent();
    this.see();
  }

  /** Gives true if the parent has moved since it was last read. */
  readParent(): boolean {
    const before = this.toParent?.matrix;
    const matrix = this.node.parent?.parent && this.node.parent.worldMatrix();
    this.toParent = matrix && { turn: turnOf(matrix).invert(), matrix: matrix.invert() };
    return !(before && matrix?.equals(before));
  }

  jumpToScene(): void {
    const { position, turn } = this.inScene();
    this.jumpTo(position);
    this.turnTo(turn);
  }

  /** Sends a kinematic body on its way, just before a step. */
  drive(seconds: number): void {
    const { target, drift, rigid, current } = this;
    if (drift) {
      target.position.addScaledVector(drift.velocity, seconds);
      const turn = new Quaternion().setFromAxisAngle(
        drift.spin.clone().normalize(),
        drift.spin.length() * seconds,
      );
      target.turn.premultiply(turn).normalize();
    }
    if (target.position.equals(current.position) && target.turn.equals(current.turn)) return;
    rigid.setNextKinematicTranslation(target.position);
    rigid.setNextKinematicRotation(this.solver.dimension.rotation(target.turn));
  }

  /** Just after a step. */
  read(): void {
    if (this.type === "dynamic") {
      this.rigid.translation(scratch.position);
      // The 2D build leaves Z alone.
      if (this.solver.dimension.is2d) scratch.position.z = this.target.position.z;
      this.solver.dimension.readRotation(this.rigid, scratch.turn);
    } else scratch.copy(this.target);
    this.isChanging = this.track.advance(scratch);
    if (this.isThin) this.lookAheadWhileFalling();
  }

  /** Places its node `share` of the way through the last step. */
  show(simulation: Simulation, share: number): void {
    const { track } = this;
    this.place(
      simulation,
      share === 1 || !this.isChanging ? track.latest(scratch) : track.between(share, scratch),
    );
  }

  /** Places its node where the next step will take it. */
  showTarget(simulation: Simulation): void {
    this.place(simulation, scratch.copy(this.target));
  }

  /** Looking ahead stops it at any floor, but would trip it on each seam if it went on while the body slides. */
  private lookAheadWhileFalling(): void {
    const { unit } = this.solver.dimension;
    const isFalling = Math.abs(this.rigid.linvel().y) > FALLING_SPEED * unit;
    if (isFalling !== this.looksAhead) this.rigid.setSoftCcdPrediction(isFalling ? unit : 0);
    this.looksAhead = isFalling;
  }

  private place(simulation: Simulation, { position, turn }: Placement): void {
    const { toParent, node } = this;
    if (toParent) position.applyMatrix4(toParent.matrix);
    const isTurnedByScripts = this.type === "dynamic" ? this.locksRotation : !this.drift?.spin.lengthSq();
    const rotation =
      isTurnedByScripts && !this.carrier ? poseOf(node.record).rotation : this.localAngles(turn);
    simulation.place(node, [position.x, position.y, position.z], rotation);
  }

  private localAngles(turn: Quaternion): Vec3 {
    if (this.toParent) turn.premultiply(this.toParent.turn);
    if (this.tilt) turn.multiply(this.tilt);
    const { x, y, z, w } = turn;
    // Three's way goes through a whole matrix, so it is left the poles. Twice the inverse square norm makes a unit.
    const twice = 2 / (x * x + y * y + z * z + w * w);
    const sine = twice * (w * x - y * z);
    if (Math.abs(sine) < NEAR_POLE)
      return [
        Math.asin(sine) * RAD2DEG + 0,
        Math.atan2(twice * (x * z + w * y), 1 - twice * (x * x + y * y)) * RAD2DEG + 0,
        Math.atan2(twice * (x * y + w * z), 1 - twice * (x * x + z * z)) * RAD2DEG + 0,
      ];
    angles.setFromQuaternion(turn.normalize(), "YXZ");
    return [angles.x * RAD2DEG + 0, angles.y * RAD2DEG + 0, angles.z * RAD2DEG + 0];
  }

  private jumpTo(position: Vector3): void {
    this.rigid.setTranslation(position, true);
    this.target.position.copy(position);
    this.track.jump("position", this.target);
    this.solver.isStale = true;
  }

  private turnTo(turn: Quaternion): void {
    this.rigid.setRotation(this.solver.dimension.rotation(turn), true);
    this.target.turn.copy(turn);
    this.track.jump("turn", this.target);
    this.solver.isStale = true;
  }
}
