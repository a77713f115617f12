import { MathUtils, Vector3 } from "three";
import { jsonEqual, type ValuesOf } from "../../document/index.ts";
import { type Agent, GameNode, type NavPath, toVector, type VectorLike } from "../../simulation/index.ts";
import { distanceOnMap } from "./ground-walker.ts";
import type { Pathfinder } from "./pathfinder.ts";
import { Route } from "./route.ts";
import { NavAgent, valuesOn } from "./schema.ts";

type AgentValues = ValuesOf<typeof NavAgent.fields>;

/** In metres. A goal that has moved less is not searched for again, and an agent that was moved more starts afresh. */
const GOAL_DRIFT = 0.1;
const PUSHED = 0.01;
/** In seconds, between searches for a goal that moves. */
const SEARCH_PAUSE = 0.25;

/** Walks one node along the navmesh. */
export class WalkingAgent implements Agent {
  state: Agent["state"] = "idle";
  private readonly motion = new Vector3();
  /** A point, or the id of a node. */
  private goal: Vector3 | string | undefined;
  private goalFields: Pick<AgentValues, "goal" | "target" | "point"> | undefined;
  private route: Route | undefined;
  /** Where the goal was at the last search, and where the last step left the node. */
  private sought: Vector3 | undefined;
  private readonly left = new Vector3();
  private sinceSearch = 0;

  constructor(
    private readonly node: GameNode,
    private readonly pathfinder: Pathfinder | undefined,
  ) {
    this.followFields(this.values);
  }

  get remaining(): number {
    return this.route?.remaining ?? 0;
  }

  get velocity(): Vector3 {
    return this.motion.clone();
  }

  goTo(goal: VectorLike | { readonly id: string }): void {
    this.followFields(this.values);
    this.aimAt(goal instanceof GameNode ? goal.id : toVector(goal as VectorLike, "The goal"));
  }

  stop(): void {
    this.followFields(this.values);
    this.aimAt(undefined);
  }

  step(seconds: number): void {
    const { values } = this;
    this.followFields(values);
    this.sinceSearch += seconds;
    this.motion.set(0, 0, 0);
    if (this.goal === undefined && !this.route) return;
    const position = new Vector3().copy(this.node.worldPosition);
    const wasPushed = position.distanceTo(this.left) > PUSHED;
    if (wasPushed || !this.route?.isOnLink) this.plan(position, wasPushed);
    this.left.copy(position);
    if (this.route) this.advance(this.route, values, seconds);
  }

  private get values(): AgentValues {
    return valuesOn(this.node.sceneNode, NavAgent);
  }

  /** Of a script's order and a change of the fields, the later holds. */
  private followFields({ goal, target, point }: AgentValues): void {
    if (jsonEqual({ goal, target, point }, this.goalFields)) return;
    this.goalFields = { goal, target, point };
    this.aimAt(goal === "point" ? new Vector3(...point) : target?.node);
  }

  private aimAt(goal: Vector3 | string | undefined): void {
    const isSame =
      goal instanceof Vector3 && this.goal instanceof Vector3 ? goal.equals(this.goal) : goal === this.goal;
    if (isSame) return;
    this.goal = goal;
    this.sought = undefined;
    if (this.route?.isOnLink) return;
    this.route = undefined;
    this.state = goal === undefined ? "idle" : "walking";
  }

  private goalPoint(): Vector3 | undefined {
    const { goal, node } = this;
    return typeof goal === "string" ? node.simulation.scene.node(goal)?.worldPosition() : goal;
  }

  private plan(position: Vector3, wasPushed: boolean): void {
    const goal = this.goalPoint();
    if (!goal) {
      this.route = this.sought = undefined;
      this.state = "idle";
      return;
    }
    const hasDrifted =
      this.sinceSearch >= SEARCH_PAUSE && !(this.sought && this.sought.distanceTo(goal) < GOAL_DRIFT);
    if (this.sought && !wasPushed && !hasDrifted) return;
    this.sought = goal;
    this.sinceSearch = 0;
    this.take(this.pathfinder?.findPath(position, goal), position);
  }

  private take(path: NavPath | undefined, position: Vector3): void {
    this.route = path && new Route(path, position);
    if (!path) this.finish("blocked");
  }

  private advance(route: Route, values: AgentValues, seconds: number): void {
    const margin = route.isComplete ? values.stopDistance : 0;
    const before = this.left.clone();
    if (!route.isWithin(margin)) {
      this.left.copy(route.advance(values.speed * seconds, margin, values.jumpHeight));
      this.state = route.isOnLink ? "crossing" : "walking";
      this.motion.subVectors(this.left, before).divideScalar(seconds);
      this.node.worldPosition = this.left;
      if (distanceOnMap(this.left, before) > 1e-6) this.turn(values.turnSpeed * seconds);
    }
    if (!route.isWithin(margin)) return;
    this.route = undefined;
    // An order that came on the last link has yet to be searched for.
    if (this.sought) this.finish(route.isComplete ? "arrived" : "blocked");
    else this.state = this.goal === undefined ? "idle" : "walking";
  }

  private turn(most: number): void {
    const headingOf = ({ x, z }: Vector3): number => MathUtils.radToDeg(Math.atan2(-x, -z));
    const lacking =
      MathUtils.euclideanModulo(headingOf(this.motion) - headingOf(this.node.forward) + 180, 360) - 180;
    if (most > 0 && Math.abs(lacking) > 1e-3) this.node.rotation.y += MathUtils.clamp(lacking, -most, most);
  }

  private finish(state: "arrived" | "blocked"): void {
    if (this.state !== state) this.node.simulation.emit(state, undefined, this.node.sceneNode);
    this.state = state;
  }
}
