import { Ray, Vector3 } from "three";
import { foliageOf } from "../../src/features/foliage/component.ts";
import { forEachPlant } from "../../src/features/foliage/read-cells.ts";
import { groundOf } from "../../src/features/terrain/schema.ts";
import { raycast } from "../../src/scene/index.ts";
import { MAIN_SCENE, openEditor } from "./editor-driver.ts";

/** A falloff that is full strength up to the rim. */
export const HARD = [
  { time: 0, value: 1 },
  { time: 1, value: 1 },
];

/** A prefab of a post that is 3 m high and half a metre wide. */
export const POST = JSON.stringify({
  plinth: 1,
  id: "scn_post",
  nodes: [{ id: "post", components: { Shape: { size: [0.5, 3, 0.5], material: { res: "bark" } } } }],
  resources: [{ id: "bark", type: "Material", color: "#804020" }],
});

/** Adds what a test of terrain and foliage asks of a driver. Points on the map are `[x, z]`. */
function withOutdoors(driver) {
  const { scene } = driver.tab;
  const first = (component) => [...scene.withComponent(component)][0];
  const stroke =
    (mode) =>
    (tool, points, more = {}) =>
      driver.run(`${mode}.stroke`, { tool, points: points.map(([x, z]) => [x, 0, z]), ...more });
  return Object.assign(driver, {
    terrainId: first("Terrain")?.id,
    ground: () => groundOf(first("Terrain"), scene.assets),
    heightAt: (x, z) => raycast(scene, new Ray(new Vector3(x, 1e4, z), new Vector3(0, -1, 0)))?.point.y,
    shape: stroke("terrain"),
    sow: stroke("foliage"),
    samples() {
      const { across, down, heights } = driver.ground();
      return Array.from({ length: (across + 1) * (down + 1) }, (_, at) =>
        heights.value(at % (across + 1), Math.floor(at / (across + 1))),
      );
    },
    plants() {
      const plants = [];
      forEachPlant(scene.assets, foliageOf(first("Foliage")).cells, (list, index) =>
        plants.push(list.read(index)),
      );
      return plants;
    },
    async sideFiles() {
      await driver.editor.project.refresh();
      return [...driver.editor.project.listing.value.keys()].filter((path) => path.startsWith("scene-data/"));
    },
    /** Another editor on a copy of what is saved. A change of undefined deletes a file. */
    async reopen(changes = {}) {
      const files = {};
      for (const path of [MAIN_SCENE, "post.scene.json", ...(await driver.sideFiles())])
        files[path] = path in changes ? changes[path] : (await driver.disk.read(path))?.bytes;
      const again = await openEditor({
        files: Object.fromEntries(Object.entries(files).filter(([, bytes]) => bytes)),
      });
      await again.api.idle();
      return withOutdoors(again);
    },
  });
}

/** An editor whose scene has one terrain, made with `create` as its arguments, and "post.scene.json" to plant. */
export async function openOutdoors(create = { size: 64 }, { files, ...project } = {}) {
  const driver = await openEditor({ ...project, files: { "post.scene.json": POST, ...files } });
  if (create) await driver.run("terrain.create", create);
  const remarks = [];
  driver.editor.remarked.subscribe((remark) => remarks.push(remark));
  return Object.assign(withOutdoors(driver), { remarks });
}
