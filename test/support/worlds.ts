import { Vector3 } from "three";
import { headlessPlugins } from "../../src/apps/headless-plugins.ts";
import { componentTypes, readScene } from "../../src/document/index.ts";
import { Registry } from "../../src/plugin/index.ts";
import { MemoryFileSystem, Project } from "../../src/project/index.ts";
import { Simulation } from "../../src/simulation/index.ts";

const UNWATCHED = { announce() {}, pathOf() {}, placeOf() {} };

/** Runs a scene in this thread. `scripts` are components with callbacks. */
export async function startWorld({
  nodes = [],
  resources = [],
  settings,
  files = {},
  scripts = [],
  options,
} = {}) {
  const disk = new MemoryFileSystem({ "plinth.json": JSON.stringify({ plinth: 1 }), ...files });
  const own = { id: "scripts", activate: (context) => context.add(componentTypes, ...scripts) };
  const registry = new Registry([...headlessPlugins, own]);
  const { document } = readScene(
    registry,
    JSON.stringify({ plinth: 1, ...settings, nodes, resources }),
    "main",
  );
  const simulation = new Simulation(await Project.open(registry, disk), document, {
    kind: "play",
    ...options,
  });
  await simulation.startSystems();
  simulation.startScripts(UNWATCHED);
  let controls = [];
  const world = {
    simulation,
    node: (id) => simulation.gameNode(simulation.scene.requireNode(id)),
    position: (id) => new Vector3().copy(world.node(id).worldPosition).toArray(),
    /** Takes key codes and the like. They change at the next step. */
    press(...names) {
      controls.push(...names.map((name) => [name, 1]));
      return world;
    },
    release(...names) {
      controls.push(...names.map((name) => [name, 0]));
      return world;
    },
    step(count = 1, look = [0, 0]) {
      for (let step = 0; step < count; step++) {
        simulation.advanceOneStep({ controls, look });
        controls = [];
      }
      return world;
    },
  };
  return world;
}
