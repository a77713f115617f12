import { openEditor } from "./editor-driver.ts";
import { startWorld } from "./worlds.ts";

/** A box that stands on `position`. */
export const block = (id, position, size, more = {}) => ({
  id,
  position,
  ...more,
  components: { Shape: { size }, ...more.components },
});

/** Its top is at 0, and it is centred on the origin, where four tiles meet. */
export const floor = (width = 20, depth = width) => block("floor", [0, -1, 0], [width, 1, depth]);

/** Across the floor of 20 m from its near edge, leaving a gap from z = 5 to 10. */
export const WALL = block("wall", [0, 0, -2.5], [2, 3, 15]);

/** An editor whose navmesh is baked, with `path(from, to)`. */
export async function bakedEditor(nodes, settings = {}, more = {}) {
  const driver = await openEditor({
    nodes: [...nodes, { id: "nav", components: { Navmesh: settings } }],
    ...more,
  });
  const report = await driver.run("navmesh.bake");
  return Object.assign(driver, { report, path: (from, to) => driver.run("navmesh.path", { from, to }) });
}

export async function sideFilesOf({ disk }) {
  const paths = (await disk.list()).map(({ path }) => path).filter((path) => path.startsWith("scene-data/"));
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, (await disk.read(path)).bytes])),
  );
}

/** Bakes and saves a scene, and runs what was saved. `heard` lists its signals, as "arrived walker". */
export async function bakedWorld(nodes, scripts = []) {
  const driver = await bakedEditor(nodes);
  await driver.run("scene.save");
  const world = await startWorld({
    nodes: JSON.parse(driver.text()).nodes,
    files: await sideFilesOf(driver),
    scripts,
  });
  const heard = [];
  world.simulation.signalled.subscribe(({ signal, sender }) => heard.push(`${signal} ${sender.id}`));
  return Object.assign(world, { heard });
}
