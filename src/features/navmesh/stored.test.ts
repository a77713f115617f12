import { describe, expect, test, vi } from "vitest";
import { MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { exportFrom, PRESETS } from "../../../test/support/exports.ts";
import { loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { bakedEditor, block, floor, sideFilesOf, WALL } from "../../../test/support/navmesh.ts";
import { CRATE } from "../../../test/support/panels.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { blockAt, componentTypes, defineComponent, field } from "../../document/index.ts";
import { blockPath } from "../../project/index.ts";
import { colliderSources } from "../../scene/index.ts";
import { Pathfinder } from "./pathfinder.ts";
import { loadRecast } from "./recast.ts";
import { statusOf } from "./status.ts";
import { readTile, storedTiles } from "./tile.ts";

const set = (id, path, value) => ["node.set", { ids: [id], path, value }];
const checksOf = async (driver) => (await driver.run("problems.list")).map(({ check }) => check);
const tilesOf = (driver) => driver.node("nav").components.Navmesh.tiles;

async function reopened(driver, files = {}) {
  await driver.run("scene.save");
  return openEditor({ files: { ...(await sideFilesOf(driver)), [MAIN_SCENE]: driver.text(), ...files } });
}

describe("staleness", () => {
  const LEVEL = [
    floor(),
    { id: "group" },
    { ...WALL, parent: "group" },
    { id: "lamp", components: { PointLight: {} } },
    block("ball", [5, 0, 5], [1, 1, 1], { components: { RigidBody: {} } }),
    { id: "crate", position: [-5, 0, 5], instance: { path: "crate.glb" } },
    { id: "link", position: [-3, 0, 0], components: { NavLink: {} } },
  ];
  const files = { "crate.glb": CRATE };

  test.each([
    ["a move", set("wall", "position.x", 0.01)],
    ["a parent's turn", set("group", "rotation.y", 1)],
    ["a parent's body", set("group", "components.RigidBody", {})],
    ["a size", set("wall", "components.Shape.size", [2, 4, 15])],
    ["turning off collisions", set("wall", "components.Shape.collide", false)],
    ["a model's move", set("crate", "position.z", 6)],
    ["a model's collider", set("crate", "components.Collider", { shape: "convex" })],
    [
      "a cutter",
      ["node.add", { parent: "wall", components: { Shape: { operation: "subtract", size: [3, 2, 2] } } }],
    ],
    ["a delete", ["node.delete", { ids: ["group"] }]],
    ["a setting", set("nav", "components.Navmesh.maxSlope", 30)],
    ["a link", set("link", "components.NavLink.twoWay", false)],
    ["an exclusion", ["node.add", { components: { NavExclusion: {} } }]],
  ])("%s makes it stale until that is undone", async (_, [command, args]) => {
    const driver = await bakedEditor(LEVEL, {}, { files });
    expect(await checksOf(driver)).toEqual([]);
    await driver.run(command, args);
    expect(await checksOf(driver)).toEqual(["navmesh.stale"]);
    await driver.run("edit.undo");
    expect(await checksOf(driver)).toEqual([]);
  });

  test("what no agent could notice does not, nor does reopening", async () => {
    const driver = await bakedEditor(LEVEL, {}, { files });
    for (const edit of [
      set("lamp", "position.y", 3),
      set("ball", "position.x", 3),
      set("wall", "name", "Rampart"),
      set("wall", "hidden", true),
      set("nav", "position.x", 9),
      ["node.reparent", { ids: ["wall"], parent: null }],
    ])
      await driver.run(...edit);
    expect([await checksOf(driver), await checksOf(await reopened(driver, files))]).toEqual([[], []]);
  });

  test("the problem's fix bakes again", async () => {
    const driver = await bakedEditor([floor(), WALL]);
    await driver.run("node.delete", { ids: ["wall"] });
    expect(await driver.path([-5, 0, 0], [5, 0, 0])).toMatchObject({ stale: true });
    await driver.run("problems.fix", { check: "navmesh.stale", fix: "Bake the Navmesh" });
    expect(await driver.path([-5, 0, 0], [5, 0, 0])).toMatchObject({
      stale: false,
      length: expect.closeTo(10, 2),
    });
  });

  test("an edit asks for no collider, and a look afterwards only for those of the edited node", async () => {
    const colliders = vi.fn(() => [{ type: "box", centre: [0, 0, 0], size: [1, 1, 1] }]);
    const fields = { height: field.number(), tint: field.color() };
    const plugin = {
      id: "counted",
      activate(context) {
        context.add(
          componentTypes,
          defineComponent({ name: "Post", fields }),
          defineComponent({ name: "Land", fields }),
        );
        context.add(
          colliderSources,
          { component: "Post", colliders },
          { component: "Land", madeFrom: ({ height = 0 }) => height, colliders },
        );
      },
    };
    const posts = Array.from({ length: 300 }, (_, index) => ({
      id: `post${index}`,
      components: { Post: {} },
    }));
    const driver = await bakedEditor(
      [floor(), ...posts, { id: "land", components: { Land: {} } }],
      {},
      { plugins: [plugin] },
    );
    const { scene } = driver.tab;
    colliders.mockClear();
    driver.editor.beginEdit("Paint").set("land", "components.Land.tint", "#f00");
    expect(statusOf(scene)).toBe("fresh");
    const edit = driver.editor.beginEdit("Sculpt");
    edit.set("land", "components.Land.height", 1);
    expect([statusOf(scene), colliders.mock.calls.length]).toEqual(["stale", 0]);
    for (let step = 1; step < 20; step++) edit.set("post7", "position.x", step);
    expect(colliders).toHaveBeenCalledTimes(0);
    statusOf(scene);
    expect(colliders).toHaveBeenCalledTimes(1);
  });

  test("a scene that is too large to weigh at once is found stale all the same", async () => {
    const crates = Array.from({ length: 450 }, (_, index) => block(`crate${index}`, [0, 0, 0], [1, 1, 1]));
    const driver = await bakedEditor([floor(), ...crates]);
    await driver.run(...set("crate0", "position.x", 4));
    const other = await reopened(driver);
    expect(statusOf(other.tab.scene, 100)).toBe("checking");
    expect(await checksOf(other)).toEqual(["navmesh.stale"]);
  });

  test("an agent with a goal needs a navmesh, and a navmesh a bake", async () => {
    const driver = await openEditor({
      nodes: [floor(), { id: "guard", components: { NavAgent: { goal: "point" } } }],
    });
    expect(await checksOf(driver)).toEqual(["navmesh.agent"]);
    await driver.run("node.add", { components: { Navmesh: {} } });
    expect(await driver.run("problems.list")).toMatchObject([{ message: "The navmesh has not been baked." }]);
  });
});

describe("damage", () => {
  test("an unreadable side file is reported and kept, a run goes on without it, and a bake mends it", async () => {
    const driver = await bakedEditor([floor()]);
    const path = blockPath(blockAt(tilesOf(driver), 0, 0));
    const other = await reopened(driver, { [path]: "scribble" });
    const sound = (await sideFilesOf(driver))[path];
    expect(await checksOf(other)).toEqual(["side-file"]);
    const search = other.run("navmesh.path", { from: [-5, 0, -5], to: [5, 0, 5] });
    await expect(search).rejects.toThrow(path);
    await expect(search).rejects.toThrow("Baking again mends it");
    await other.run(...set("floor", "name", "Ground"));
    await other.run("scene.save");
    const files = await sideFilesOf(other);
    expect(new TextDecoder().decode(files[path])).toBe("scribble");

    const world = await startWorld({ nodes: JSON.parse(other.text()).nodes, files });
    expect(world.simulation.takeEvents()).toMatchObject([
      { level: "error", message: expect.stringContaining(`lacks 1 of its tiles. ${path}`) },
    ]);
    expect(world.node("floor").findPath([5, 0, -5], [-5, 0, 5]).complete).toBe(true);

    await other.run("navmesh.bake");
    await other.run(...set("floor", "name", "Floor"));
    await other.run("scene.save");
    expect([(await sideFilesOf(other))[path], await checksOf(other)]).toEqual([sound, []]);
  });

  test.each([
    ["other bytes", () => new Uint8Array(200).fill(7)],
    ["another tile", (tiles) => tiles[0].bytes],
  ])("a sound side file with %s in it is named", async (_, bytesOf) => {
    const driver = await bakedEditor([floor()]);
    const { tiles } = storedTiles(driver.tab.scene.assets, tilesOf(driver));
    const edit = driver.editor.beginEdit("Spoil");
    edit.setBlocks("nav", "components.Navmesh.tiles", [{ column: 0, row: 0, bytes: bytesOf(tiles) }]);
    edit.commit();
    expect(await (await reopened(driver)).run("problems.list")).toMatchObject([
      { severity: "error", message: expect.stringContaining("is not the navmesh's tile 0, 0") },
    ]);
  });

  test("a terrain that can't be read is not baked as a hole", async () => {
    const driver = await openEditor();
    await driver.run("terrain.create", { size: 16 });
    await driver.run("terrain.stroke", { tool: "sculpt", points: [[0, 0, 0]] });
    await driver.run("scene.save");
    const [path] = Object.keys(await sideFilesOf(driver));
    const other = await reopened(driver, { [path]: "scribble" });
    await expect(other.run("navmesh.bake")).rejects.toThrow(`"Terrain" can't be baked. ${path}`);
    expect([other.history, (await driver.run("navmesh.bake")).tiles]).toEqual([[], 4]);
    await driver.run("terrain.stroke", { tool: "sculpt", points: [[0, 0, 0]] });
    expect(await checksOf(driver)).toEqual(["navmesh.stale"]);
  });

  test("a list of tiles that is damaged is replaced by a bake", async () => {
    const driver = await bakedEditor([floor()], { tiles: { 0: "nonsense" } });
    expect([driver.report.tiles, await checksOf(driver)]).toEqual([4, []]);
  });

  test("whichever byte of a tile is spoilt, it is refused or can be searched", async () => {
    const link = { id: "link", position: [2, 0, 2], components: { NavLink: { end: [5, 0, 5] } } };
    const driver = await bakedEditor([
      block("floor", [5, -1, 5], [9, 1, 9]),
      block("post", [5, 0, 5], [1, 3, 1]),
      link,
    ]);
    const [{ bytes }] = storedTiles(driver.tab.scene.assets, tilesOf(driver)).tiles;
    const recast = await loadRecast();
    const outcomes = new Set();
    for (let at = 0; at < bytes.length; at++) {
      const tile = readTile(bytes.with(at, bytes[at] ^ (at % 3 === 0 ? 0x01 : 0xc4)));
      const pathfinder = tile && new Pathfinder(recast, [tile]);
      outcomes.add(
        pathfinder ? typeof pathfinder.findPath({ x: 2, y: 0, z: 4 }, { x: 8, y: 0, z: 6 }) : "refused",
      );
      pathfinder?.dispose();
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(["refused", "object"]));
    expect([readTile(bytes.slice(0, -4)), readTile(bytes.slice(0, 50))]).toEqual([undefined, undefined]);
  });
});

describe("glTF", () => {
  test.each(PRESETS)("for %s, the mesh is a second scene, and the first is as without it", async (preset) => {
    const { bytes, warnings } = await exportFrom(await reopened(await bakedEditor([floor()])), preset);
    const { scene, scenes } = await loadWithThree(bytes);
    expect([measure(scene).triangles, scenes[1].name, warnings]).toEqual([12, "Navmesh", []]);
    const { min, max } = measure(scenes[1]);
    for (const reach of [-min[0], -min[2], max[0], max[2]]) expect(Math.abs(reach - 9.5)).toBeLessThan(0.11);
    expect(max[1]).toBeCloseTo(0, 2);
  });

  test("a stale mesh and an agent are listed", async () => {
    const driver = await bakedEditor([
      floor(),
      WALL,
      { id: "guard", components: { NavAgent: { speed: 2 } } },
    ]);
    await driver.run("node.delete", { ids: ["wall"] });
    const { warnings, node } = await exportFrom(driver);
    expect(warnings).toEqual([
      "glTF has no navigation: agents and links are only in extras.",
      "The navmesh is stale. Bake it, and export again.",
    ]);
    expect(node("guard").extras.components.NavAgent.speed).toBe(2);
  });
});
