import type { Vector3 } from "three";
import { own } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import {
  NAVIGATION,
  type Navigation,
  type NavPath,
  type Simulation,
  type System,
  systems,
} from "../../simulation/index.ts";
import { RigidBody } from "../physics/schema.ts";
import { WalkingAgent } from "./agent.ts";
import { openNavmesh } from "./open-navmesh.ts";
import type { Pathfinder } from "./pathfinder.ts";
import { NavAgent, navmeshNodeOf, navmeshSchema, valuesOn } from "./schema.ts";

const NO_NAVMESH = "The scene has no navmesh. Bake one in Navmesh mode.";

class NavigationSystem implements Navigation, System {
  private readonly agents = new WeakMap<SceneNode, WalkingAgent>();
  private hasWarned = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly pathfinder: Pathfinder | undefined,
  ) {}

  findPath(from: Vector3, to: Vector3): NavPath | undefined {
    return this.required.findPath(from, to);
  }

  nearestWalkable(point: Vector3): Vector3 | undefined {
    return this.required.nearest(point)?.point;
  }

  agentOf(node: SceneNode): WalkingAgent | undefined {
    if (!own(node.record.components, NavAgent.name)) return undefined;
    const agent = this.agents.get(node) ?? new WalkingAgent(this.simulation.gameNode(node), this.pathfinder);
    this.agents.set(node, agent);
    return agent;
  }

  step(seconds: number): void {
    const { simulation } = this;
    if (simulation.options.kind === "edit") return;
    for (const node of simulation.scene.withComponent(NavAgent.name)) {
      if (!this.pathfinder && !this.hasWarned) {
        simulation.send({
          type: "log",
          level: "warning",
          message: `"${node.label}" can't walk. ${NO_NAVMESH}`,
        });
        this.hasWarned = true;
      }
      // Physics and the agent would each undo the other's move.
      if (own(node.record.components, RigidBody.name) && valuesOn(node, RigidBody).type === "dynamic")
        simulation.set(node, ["components", RigidBody.name, "type"], "kinematic");
      this.agentOf(node)?.step(seconds);
    }
  }

  dispose(): void {
    this.simulation.abilities.offer(NAVIGATION, undefined);
    this.pathfinder?.dispose();
  }

  private get required(): Pathfinder {
    if (this.pathfinder) return this.pathfinder;
    throw new UserError(NO_NAVMESH);
  }
}

async function startNavigation(simulation: Simulation): Promise<System | undefined> {
  const { scene, project, options } = simulation;
  if (options.kind === "settle") return undefined;
  const opened = navmeshNodeOf(scene) && (await openNavmesh(scene, project));
  const [first, ...more] = opened?.faults ?? [];
  if (first) {
    const message = `The navmesh lacks ${more.length + 1} of its tiles. ${first}`;
    simulation.send({ type: "log", level: "error", message });
  }
  const navigation = new NavigationSystem(simulation, opened?.pathfinder);
  simulation.abilities.offer(NAVIGATION, navigation);
  return navigation;
}

export const navmeshStep = definePlugin({
  id: "navmesh/step",
  requires: [navmeshSchema.id],
  activate: (context) => context.add(systems, { id: "navigation", start: startNavigation }),
});
