import { own } from "../../document/index.ts";
import { ancestorsOf, decomposeNear, poseOf, type SceneNode, topmost } from "../../scene/index.ts";
import type { Simulation } from "../../simulation/index.ts";
import { type BodyType, SimulatedBody } from "./body.ts";
import { hasRigidBody, nearest } from "./collider-plan.ts";
import { isEven } from "./placement.ts";
import { RigidBody } from "./schema.ts";
import type { Solver } from "./solver.ts";

/** Keeps a body for each node that should have one, and carries poses between the two. */
export class Bodies {
  readonly byNode = new Map<SceneNode, SimulatedBody>();
  /** The bodies that a script has pushed since the last step. */
  readonly forced = new Set<SimulatedBody>();
  /** Undefined unless this run settles nodes. */
  readonly loose: ReadonlySet<SceneNode> | undefined;
  private readonly kinematic = new Set<SimulatedBody>();
  /** Those below another moving body. */
  private readonly nested = new Set<SimulatedBody>();
  /** Those whose last pose is yet to be shown. */
  private readonly moving = new Set<SimulatedBody>();

  constructor(
    private readonly simulation: Simulation,
    private readonly solver: Solver,
  ) {
    const { options, scene } = simulation;
    const loose = (options.loose ?? []).flatMap((id) => scene.node(id) ?? []);
    this.loose = options.kind === "settle" ? new Set(topmost(loose)) : undefined;
  }

  /** The body that a node has or is a part of. */
  around(node: SceneNode | undefined): SimulatedBody | undefined {
    const found = nearest(node, (above) => this.byNode.has(above));
    return found && this.byNode.get(found);
  }

  /** Parents must come first. Gives the body if it is new or its fields have changed. */
  update(node: SceneNode): SimulatedBody | undefined {
    if (!this.wantsBody(node)) return void this.remove(node);
    const body = this.byNode.get(node) ?? new SimulatedBody(node, this.solver);
    this.byNode.set(node, body);
    const changed = body.configure(own(node.record.components, RigidBody.name), this.forcedType(node));
    if (body.type === "dynamic") this.freeFromUnevenParent(body);
    const carrier = nearest(node.parent, (above) => (this.byNode.get(above)?.type ?? "static") !== "static");
    body.carrier = carrier && this.byNode.get(carrier);
    if (body.carrier) this.nested.add(body);
    else this.nested.delete(body);
    if (body.type === "kinematic") this.kinematic.add(body);
    else this.kinematic.delete(body);
    body.follow();
    return changed ? body : undefined;
  }

  remove(node: SceneNode): void {
    const body = this.byNode.get(node);
    if (!body) return;
    body.isAlive = false;
    this.byNode.delete(node);
    for (const set of [this.kinematic, this.nested, this.moving, this.forced]) set.delete(body);
    this.solver.world.removeRigidBody(body.rigid);
  }

  beforeStep(seconds: number): void {
    for (const body of this.nested) {
      if (body.leads) continue;
      this.simulation.flush();
      if (body.type === "kinematic") body.target.copy(body.inScene());
      else if (body.carrier?.isChanging) body.jumpToScene();
    }
    for (const body of this.kinematic) body.drive(seconds);
  }

  afterStep(): void {
    for (const { rigid } of this.forced) {
      rigid.resetForces(false);
      rigid.resetTorques(false);
    }
    this.forced.clear();
    for (const body of this.moving) body.isChanging = false;
    this.solver.world.forEachActiveRigidBody(({ userData }) => {
      if ((userData as SimulatedBody).type === "dynamic") this.read(userData as SimulatedBody);
    });
    for (const body of this.kinematic) this.read(body);
  }

  place(share: number): void {
    for (const body of this.moving) if (!body.carrier) body.show(this.simulation, share);
    if (this.nested.size > 0) this.placeNested(share);
    for (const body of this.moving) if (!body.isChanging) this.moving.delete(body);
  }

  private read(body: SimulatedBody): void {
    body.read();
    if (body.isChanging && body.leads) this.moving.add(body);
  }

  /** A local pose follows from where the parent is shown, so these go a level at a time. */
  private placeNested(share: number): void {
    const levels: SimulatedBody[][] = [];
    for (const body of this.nested) {
      if (!body.leads) continue;
      const depth = ancestorsOf(body.node).length;
      levels[depth] ??= [];
      levels[depth].push(body);
    }
    for (const level of Object.values(levels)) {
      this.simulation.flush();
      for (const body of level)
        if (body.readParent() || this.moving.has(body)) body.show(this.simulation, share);
    }
  }

  private wantsBody(node: SceneNode): boolean {
    const { loose } = this;
    const top = loose && nearest(node, (above) => loose.has(above));
    return top ? top === node : hasRigidBody(node);
  }

  private forcedType(node: SceneNode): BodyType | undefined {
    return this.loose && (this.loose.has(node) ? "dynamic" : "static");
  }

  /** Under such a parent, a node would change its form as it turned. */
  private freeFromUnevenParent({ node, values }: SimulatedBody): void {
    if (
      values.lockRotation ||
      !node.parent?.parent ||
      isEven(node.parent.worldMatrix(), this.solver.dimension.is2d)
    )
      return;
    const { pose } = decomposeNear(node.worldMatrix(), poseOf(node.record));
    this.simulation.detach(node, pose);
    this.simulation.place(node, pose.position, pose.rotation);
  }
}
