import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { PHYSICS, type Simulation, type System, systems } from "../../simulation/index.ts";
import { CONTROLLERS, controllerSchema, FirstPersonController, PlatformerController2D } from "./schema.ts";

const WALKER_ID = "walker";

/** Keeps it from flickering against what lies flat on the grid. */
const FLOOR_GAP = 0.005;
const FLOOR_3D = { Shape: { size: [200, 1, 200] } };
const FLOOR_2D = { Sprite: { region: [0, 0, 640, 16], pivot: [0.5, 1], color: "#8b93a7" }, Collider2D: {} };
/** How far below the whole level a walker has fallen when it is brought back, in metres. */
const LOST_DEPTH = 10;
const DOWN = new Vector3(0, -1, 0);

function metreOf({ scene }: Simulation): number {
  return scene.is2d ? 100 : 1;
}

/** The editor's grid looks like ground, but holds nothing up. */
function provideFloor(simulation: Simulation, [x, y, z]: Vec3): void {
  const above = new Vector3(x, y + metreOf(simulation) / 2, z);
  if (simulation.abilities.find(PHYSICS)?.raycast(above, DOWN, {}, undefined)) return;
  simulation.add({
    name: "Walker's Floor",
    ...(simulation.scene.is2d
      ? { position: [x, y, z], components: FLOOR_2D }
      : { position: [x, y - 1 - FLOOR_GAP, z], components: FLOOR_3D }),
  });
  const message = "There is nothing to stand on here, so the walker has a floor for this run.";
  simulation.send({ type: "log", level: "info", message });
}

/** For Play From Here. The scene's own characters go, as they would answer the same keys. */
function dropWalker(simulation: Simulation): System | undefined {
  const { scene, options } = simulation;
  if (!options.startAt) return undefined;
  const { position, heading } = options.startAt;
  for (const { name } of CONTROLLERS) for (const node of scene.withComponent(name)) simulation.free(node);
  provideFloor(simulation, position);
  const lostBelow = Math.min(scene.spatial.looseBounds.min.y, position[1]) - LOST_DEPTH * metreOf(simulation);
  const walker = simulation.add({
    ...(!scene.node(WALKER_ID) && { id: WALKER_ID }),
    name: "Walker",
    position,
    rotation: [0, scene.is2d ? 0 : heading, 0],
    groups: ["player"],
    components: { [(scene.is2d ? PlatformerController2D : FirstPersonController).name]: {} },
  });
  return {
    step() {
      if (walker.parent && walker.worldCoordinate(1) < lostBelow)
        simulation.setPose(walker, "position", position);
    },
  };
}

export const controllerStep = definePlugin({
  id: "controllers/step",
  requires: [controllerSchema.id],
  activate: (context) => context.add(systems, { id: "walker", start: dropWalker }),
});
