import { definePlugin } from "../../plugin/index.ts";
import { type Simulation, systems } from "../../simulation/index.ts";
import { CONTROLLERS, controllerSchema, FirstPersonController, PlatformerController2D } from "./schema.ts";

const WALKER_ID = "walker";

/** For Play From Here. The scene's own characters go, as they would answer the same keys. */
function dropWalker(simulation: Simulation): undefined {
  const { scene, options } = simulation;
  if (!options.startAt) return;
  const { position, heading } = options.startAt;
  for (const { name } of CONTROLLERS) for (const node of scene.withComponent(name)) simulation.free(node);
  simulation.add({
    ...(!scene.node(WALKER_ID) && { id: WALKER_ID }),
    name: "Walker",
    position,
    rotation: [0, scene.is2d ? 0 : heading, 0],
    groups: ["player"],
    components: { [(scene.is2d ? PlatformerController2D : FirstPersonController).name]: {} },
  });
}

export const controllerStep = definePlugin({
  id: "controllers/step",
  requires: [controllerSchema.id],
  activate: (context) => context.add(systems, { id: "walker", start: dropWalker }),
});
