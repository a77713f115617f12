import type Rapier from "@dimforge/rapier3d-compat";
import { MathUtils, Vector3 } from "three";
import { UserError } from "../../plugin/index.ts";
import {
  type Body,
  liveVector,
  type Simulation,
  type SlideResult,
  toVector,
  type VectorLike,
} from "../../simulation/index.ts";
import type { Bodies } from "./bodies.ts";
import type { SimulatedBody } from "./body.ts";
import type { Colliders } from "./colliders.ts";
import { vectorFrom } from "./dimension.ts";
import type { Solver } from "./solver.ts";
import { Sweeper } from "./sweeper.ts";
import { type Footing, type Gait, Walker } from "./walker.ts";

export interface BodyHost {
  readonly simulation: Simulation;
  readonly solver: Solver;
  readonly bodies: Bodies;
  readonly colliders: Colliders;
  /** Takes in what has changed in the scene. */
  catchUp(): void;
}

const DEFAULT_GAIT = { "3d": { stepHeight: 0.35, maxSlope: 50 }, "2d": { stepHeight: 8, maxSlope: 50 } };

/** A body as scripts have it. Once its node is freed, it reads as still and does nothing. */
export class ScriptBody implements Body {
  private footing: Footing | undefined;

  constructor(
    private readonly body: SimulatedBody,
    private readonly host: BodyHost,
  ) {}

  get velocity(): Vector3 {
    const { rigid } = this;
    const value = this.body.drift?.velocity ?? (rigid ? vectorFrom(rigid.linvel()) : new Vector3());
    return liveVector(value.toArray(), (changed) => {
      this.velocity = changed;
    });
  }

  set velocity(value: VectorLike) {
    const velocity = this.inSpace(value, "The velocity");
    this.dynamic?.setLinvel(velocity, true);
    this.drift()?.velocity.copy(velocity);
  }

  get angularVelocity(): Vector3 {
    const { rigid } = this;
    const spin =
      this.body.drift?.spin.clone() ?? (rigid ? this.host.solver.dimension.readSpin(rigid) : new Vector3());
    return liveVector(spin.multiplyScalar(MathUtils.RAD2DEG).toArray(), (changed) => {
      this.angularVelocity = changed;
    });
  }

  set angularVelocity(value: VectorLike) {
    const { dimension } = this.host.solver;
    const spin = toVector(value, "The angular velocity").multiplyScalar(MathUtils.DEG2RAD);
    if (dimension.is2d) spin.set(0, 0, spin.z);
    this.dynamic?.setAngvel(dimension.spin(spin), true);
    this.drift()?.spin.copy(spin);
  }

  get mass(): number {
    return this.rigid?.mass() ?? 0;
  }

  get sleeping(): boolean {
    return this.rigid?.isSleeping() ?? true;
  }

  applyForce(force: VectorLike, at?: VectorLike): void {
    const vector = toVector(force, "The force");
    if (at) this.forced()?.addForceAtPoint(vector, toVector(at, "The point"), true);
    else this.forced()?.addForce(vector, true);
  }

  applyTorque(torque: VectorLike): void {
    this.forced()?.addTorque(this.host.solver.dimension.spin(toVector(torque, "The torque")), true);
  }

  applyImpulse(impulse: VectorLike, at?: VectorLike): void {
    const vector = toVector(impulse, "The impulse");
    if (at) this.dynamic?.applyImpulseAtPoint(vector, toVector(at, "The point"), true);
    else this.dynamic?.applyImpulse(vector, true);
  }

  moveAndSlide(motion: VectorLike, options: Partial<Gait> = {}): SlideResult {
    const { body } = this;
    const { simulation, solver, colliders } = this.host;
    const wanted = this.inSpace(motion, "The motion");
    const gait = this.gaitFrom(options);
    if (!this.rigid) return { moved: new Vector3(), onFloor: false, onCeiling: false };
    if (body.type !== "kinematic")
      throw new UserError(
        `moveAndSlide needs a kinematic body, and that of "${body.node.label}" is ${body.type}.`,
      );
    body.walks = true;
    solver.prepareQueries();
    const walker = new Walker(
      new Sweeper(body, solver, colliders),
      gait,
      solver.dimension.unit,
      this.footing,
    );
    const before = body.target.position.clone();
    const result = walker.move(body.target.position, wanted);
    this.footing = walker.footing;
    if (!before.equals(body.target.position)) {
      // What is due to be placed goes first, or it would overwrite this.
      simulation.flush();
      body.showTarget(simulation);
    }
    return result;
  }

  private gaitFrom(options: Partial<Gait>): Gait {
    const usual = DEFAULT_GAIT[this.host.simulation.scene.space];
    const gait = {
      stepHeight: options.stepHeight ?? usual.stepHeight,
      maxSlope: options.maxSlope ?? usual.maxSlope,
    };
    for (const [name, value] of Object.entries(gait))
      if (!Number.isFinite(value) || value < 0)
        throw new UserError(`${name} must be a number from 0 up, not ${value}.`);
    return gait;
  }

  private get rigid(): Rapier.RigidBody | undefined {
    this.host.catchUp();
    return this.body.isAlive ? this.body.rigid : undefined;
  }

  private get dynamic(): Rapier.RigidBody | undefined {
    const { rigid } = this;
    return this.body.type === "dynamic" ? rigid : undefined;
  }

  private forced(): Rapier.RigidBody | undefined {
    const { dynamic } = this;
    if (dynamic) this.host.bodies.forced.add(this.body);
    return dynamic;
  }

  private drift(): SimulatedBody["drift"] {
    if (this.body.type === "kinematic") this.body.drift ??= { velocity: new Vector3(), spin: new Vector3() };
    return this.body.drift;
  }

  private inSpace(value: VectorLike, name: string): Vector3 {
    const vector = toVector(value, name);
    return this.host.solver.dimension.is2d ? vector.setZ(0) : vector;
  }
}
