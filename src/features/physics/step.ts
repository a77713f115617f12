import { definePlugin } from "../../plugin/index.ts";
import { PHYSICS, systems } from "../../simulation/index.ts";
import { loadDimension } from "./dimension.ts";
import { PhysicsWorld } from "./physics-world.ts";
import { physicsSchema } from "./schema.ts";

export { type ColliderData, type ColliderShape, colliderDataOf } from "./collider-data.ts";
export { type Obstacle, type ObstaclePart, obstacleOf } from "./obstacles.ts";

export const physicsStep = definePlugin({
  id: "physics/step",
  requires: [physicsSchema.id],
  activate: (context) =>
    context.add(systems, {
      id: "physics",
      async start(simulation) {
        if (simulation.options.kind === "edit") return undefined;
        const dimension = await loadDimension(simulation.scene.space);
        const keepsTerrainEdges = simulation.options.kind === "settle";
        const physics = new PhysicsWorld(simulation, { ...dimension, keepsTerrainEdges });
        simulation.abilities.offer(PHYSICS, physics);
        return physics;
      },
    }),
});
