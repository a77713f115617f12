import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { DOWN, dab } from "../../../test/support/paint.ts";
import { cutter } from "../../../test/support/solids.ts";
import { ClaimedObjects, SharedMaterials, World } from "../../render/index.ts";
import { materialDraw } from "../materials/draw.ts";
import { paintDraw } from "./draw.ts";

const isPainted = ({ geometry }) => geometry.hasAttribute("paintTint");

async function openWorld(nodes, resources) {
  const driver = await openEditor({ nodes, resources, plugins: [materialDraw, paintDraw] });
  await driver.api.idle();
  const world = new World(driver.tab.scene, new SharedMaterials(driver.editor.registry, undefined, () => {}));
  const meshes = (stage = world.batches.stage) => {
    world.highlight(driver.tab.selection.nodes);
    world.prepare(new PerspectiveCamera(), { target: new Vector3(), distance: 10 }, "editor");
    return stage.children;
  };
  return { driver, world, meshes };
}

test("only a painted node leaves its batch, with its outline and shadow, and Undo puts it back", async () => {
  const { driver, world, meshes } = await openWorld([0, 3, 6].map((x) => box(`at${x}`, [x, 0, 0])));
  const counts = () => meshes().map((mesh) => [mesh.count, isPainted(mesh), mesh.castShadow]);
  const { geometry } = driver.tab.scene.node("at0").parts[0];
  driver.select(["at0"]);
  const colliders = await driver.run("node.colliders", { id: "at0" });
  await dab(driver, [0, 1, 0], DOWN);
  expect(counts()).toEqual([
    [2, false, true],
    [1, true, true],
  ]);
  expect(meshes(world.batches.maskStage).map(isPainted)).toEqual([true]);
  expect(driver.tab.scene.node("at0").parts[0].geometry).toBe(geometry);
  expect(await driver.run("node.colliders", { id: "at0" })).toEqual(colliders);
  await driver.run("edit.undo");
  expect(counts()).toEqual([[3, false, true]]);
});

test("a painted node follows its material, and a move or a stroke makes it no new geometry", async () => {
  const red = { id: "red", type: "Material", color: "#ff0000" };
  const { driver, meshes } = await openWorld([box("crate")], [red]);
  await dab(driver, [0, 1, 0], DOWN);
  const [{ geometry }] = meshes();
  await dab(driver, [0, 1, 0], DOWN, { layer: "vertices", tool: "fill", color: "#00ff00" });
  await driver.run("node.set", { ids: ["crate"], path: "position.x", value: 4 });
  await driver.run("node.set", { ids: ["crate"], path: "components.Shape.material", value: { res: "red" } });
  expect(meshes().map((mesh) => [mesh.geometry === geometry, mesh.material.color.getHexString()])).toEqual([
    [true, "ff0000"],
  ]);
  expect([...geometry.getAttribute("paintTint").array.slice(0, 3)]).toEqual([0, 1, 0]);
});

test("a boolean's result shows its paint, also once a game has claimed it", async () => {
  const { driver, world, meshes } = await openWorld([
    box("wall"),
    cutter("hole", "wall", [0, 0.2, 0], [0.4, 0.4, 2]),
  ]);
  await dab(driver, [0, 1, 0], DOWN);
  expect(
    meshes()
      .filter(({ visible }) => visible)
      .map(isPainted),
  ).toEqual([true]);
  const object = new ClaimedObjects(driver.tab.scene, world).claim(driver.tab.scene.node("wall"));
  const claimed = () => object.children.filter(({ isMesh }) => isMesh).map(isPainted);
  expect(claimed()).toEqual([true]);
  await driver.run("edit.undo");
  expect(claimed()).toEqual([false]);
});
