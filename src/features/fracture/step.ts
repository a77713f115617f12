import { MathUtils, Vector3 } from "three";
import { type JsonObject, own, readValues } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import {
  type Impact,
  PHYSICS,
  type Physics,
  type Simulation,
  type System,
  systems,
} from "../../simulation/index.ts";
import { physicsStep } from "../physics/step.ts";
import { BROKEN_SIGNAL, Breakable, Fracture } from "./fracture.ts";
import { breakableOf, frameOf, piecesOf, wholeOfNode } from "./pieces.ts";
import { fractureSchema } from "./schema.ts";
import { Shard } from "./shard.ts";

/** The pieces collide with what the whole did, and are of its stuff. */
function colliderFor({ record }: SceneNode): JsonObject {
  const kept = Object.entries(own(record.components, "Collider") ?? {}).filter(([name]) =>
    ["material", "layer", "collidesWith"].includes(name),
  );
  return { ...Object.fromEntries(kept), shape: "convex" };
}

class Breaker implements System {
  private readonly nodes: ReadonlySet<SceneNode>;
  /** The stored values by which each is watched. */
  private readonly watched = new WeakMap<SceneNode, JsonObject | undefined>();
  private readonly done = new WeakSet<SceneNode>();
  private readonly secondsLeft = new Map<SceneNode, number>();

  constructor(
    private readonly simulation: Simulation,
    private readonly physics: Physics,
  ) {
    this.nodes = simulation.scene.withComponent(Breakable.name);
    for (const node of this.nodes) this.watch(node);
  }

  step(seconds: number): void {
    for (const impact of this.physics.impacts)
      if (this.nodes.has(impact.node)) this.break(impact.node, impact);
    for (const node of this.nodes) {
      const stored = own(node.record.components, Breakable.name);
      if (stored !== this.watched.get(node)) this.watch(node);
      if (stored?.broken === true) this.break(node);
    }
    for (const [piece, left] of this.secondsLeft) {
      if (left > seconds) this.secondsLeft.set(piece, left - seconds);
      else if (this.secondsLeft.delete(piece)) this.simulation.free(piece);
    }
  }

  private watch(node: SceneNode): void {
    const { fracture, impulse } = breakableOf(node);
    if (fracture) this.simulation.scene.resources.stateOf(fracture);
    this.watched.set(node, own(node.record.components, Breakable.name));
    this.physics.watchImpacts(node, impulse);
  }

  private break(node: SceneNode, impact?: Impact): void {
    if (this.done.has(node)) return;
    const { simulation } = this;
    this.done.add(node);
    simulation.flush();
    try {
      this.replace(node, impact);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      simulation.send({ type: "log", level: "warning", message: error.message });
      return;
    }
    simulation.emit(BROKEN_SIGNAL, impact?.impulse.length() ?? 0, node);
    simulation.free(node);
  }

  private replace(node: SceneNode, impact: Impact | undefined): void {
    const { simulation, physics } = this;
    const { scene } = simulation;
    const { fracture, scatter, lifetime } = breakableOf(node);
    const whole = wholeOfNode(node);
    const pieces = piecesOf(
      scene,
      whole,
      readValues(Fracture, fracture ? scene.resources.get(fracture) : undefined),
    );
    if (impact) this.giveWay(impact);
    const { matrix, rotation } = frameOf(node);
    const middle = whole.bounds.getCenter(new Vector3()).applyMatrix4(matrix);
    const body = physics.bodyOf(node);
    const [velocity, spin] = [body?.velocity, body?.angularVelocity].map((value) =>
      new Vector3().copy(value ?? new Vector3()),
    ) as [Vector3, Vector3];
    const added = pieces.map(({ centre, volume, surfaces }) =>
      simulation.add({
        name: `${node.label} Piece`,
        position: centre.applyMatrix4(matrix).toArray(),
        rotation,
        components: {
          [Shard.name]: { surfaces },
          RigidBody: { mass: ((body?.mass ?? 0) * volume) / whole.volume },
          Collider: colliderFor(node),
        },
      }),
    );
    for (const piece of added) {
      const arm = piece.worldPosition().sub(middle);
      const swing = spin.clone().multiplyScalar(MathUtils.DEG2RAD).cross(arm);
      const motion = { velocity: arm.setLength(scatter).add(swing).add(velocity), angularVelocity: spin };
      Object.assign(physics.bodyOf(piece) ?? {}, motion);
      if (lifetime > 0) this.secondsLeft.set(piece, lifetime);
    }
  }

  /** The solver has stopped the hit as if nothing could break. Both get back what was more than it could bear. */
  private giveWay({ node, other, impulse }: Impact): void {
    const excess = impulse.clone().setLength(Math.max(impulse.length() - breakableOf(node).impulse, 0));
    this.physics.bodyOf(other)?.applyImpulse(excess);
    this.physics.bodyOf(node)?.applyImpulse(excess.negate());
  }
}

export const fractureStep = definePlugin({
  id: "fracture/step",
  requires: [fractureSchema.id, physicsStep.id],
  activate: (context) =>
    context.add(systems, {
      id: "fracture",
      // Props that are being settled land whole.
      start: (simulation) => {
        const physics = simulation.abilities.find(PHYSICS);
        return physics && simulation.options.kind !== "settle" ? new Breaker(simulation, physics) : undefined;
      },
    }),
});
