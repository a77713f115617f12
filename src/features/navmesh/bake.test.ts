import { Vector3 } from "three";
import { describe, expect, test, vi } from "vitest";
import {
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { bakedEditor, block, floor, sideFilesOf, WALL } from "../../../test/support/navmesh.ts";
import { blocksOf, changedBlocks, componentTypes, defineComponent } from "../../document/index.ts";
import { colliderSources } from "../../scene/index.ts";
import { openNavmesh } from "./open-navmesh.ts";
import { storedTiles } from "./tile.ts";
import { surfaceOf } from "./tile-surface.ts";

const WEST = [-5, 0, 0];
const EAST = [5, 0, 0];
const tilesOf = (driver) => driver.node("nav").components.Navmesh.tiles;

/** In square metres, of the triangles whose first corner passes a test. */
function areaOf(driver, passes = () => true) {
  let area = 0;
  for (const { triangles } of storedTiles(driver.tab.scene.assets, tilesOf(driver)).tiles.map(surfaceOf)) {
    for (let at = 0; at < triangles.length; at += 9) {
      const [ax, ay, az, bx, , bz, cx, , cz] = triangles.subarray(at, at + 9);
      if (passes(ax, ay, az)) area += ((bz - az) * (cx - ax) - (bx - ax) * (cz - az)) / 2;
    }
  }
  return area;
}

function expectBetween(value, least, most) {
  expect(value).toBeGreaterThanOrEqual(least);
  expect(value).toBeLessThanOrEqual(most);
}

/** A component whose colliders are the given parts. */
const offering = (parts) => ({
  id: "offer",
  activate(context) {
    context.add(componentTypes, defineComponent({ name: "Offer", fields: {} }));
    context.add(colliderSources, { component: "Offer", colliders: () => parts });
  },
});

describe("what is walkable", () => {
  test("a floor, less the agent's radius at its edges and at most a cell more", async () => {
    const driver = await bakedEditor([floor()]);
    expectBetween(areaOf(driver), 18.8 ** 2, 19.2 ** 2 + 0.1);
    const { points, length, complete } = await driver.path([-8, 0, -3], [7, 0, 5]);
    expect([points.length, complete]).toEqual([2, true]);
    expect(length).toBeCloseTo(17, 2);
    expectClose(points[1], [7, 0, 5], 2);
  });

  test("a path goes round a wall, and keeps the radius from it", async () => {
    const { length, points } = await (await bakedEditor([floor(), WALL])).path(WEST, EAST);
    // Round a rectangle that is larger than the wall by nothing, and by the radius and two cells.
    const round = (margin) => 2 * Math.hypot(4 - margin, 5 + margin) + 2 * (1 + margin);
    expectBetween(length, round(0.2), round(0.8));
    for (const [x, , z] of points)
      expect(Math.hypot(Math.max(Math.abs(x) - 1, 0), Math.max(z - 5, 0))).toBeGreaterThan(0.39);
  });

  test("a path bends at the obstacle, and not at a tile's side in the open", async () => {
    const driver = await bakedEditor([floor(), block("pillar", [3, 0, 3], [2, 3, 2])]);
    const { points, length } = await driver.path([2, 0, 8], [8, 0, -8]);
    expect(points).toHaveLength(3);
    expect(Math.hypot(points[1][0] - 4, points[1][2] - 4)).toBeLessThan(0.8);
    expectBetween(length, Math.hypot(6, 16), 17.4);
  });

  test("a path does not cut the corners of the mesh", async () => {
    const blocks = [0, 1].map((side) => block(`post${side}`, [3 - side * 7, 0, 1], [1.6, 2, 1.6]));
    const driver = await bakedEditor([floor(), block("wall", [0, 0, -2], [6, 3, 0.4]), ...blocks]);
    const { pathfinder } = await openNavmesh(driver.tab.scene, driver.editor.project);
    const { points } = pathfinder.findPath(new Vector3(-5, 0, -1), new Vector3(6, 0, 4));
    const gaps = points.slice(1).flatMap((end, leg) =>
      Array.from({ length: 200 }, (_, step) => {
        const point = points[leg].clone().lerp(end, step / 200);
        return pathfinder.nearest(point).point.distanceTo(point);
      }),
    );
    pathfinder.dispose();
    expect(Math.max(...gaps)).toBeLessThan(0.02);
  });

  test.each([
    [
      "a gap of 1.6 m",
      "agentRadius",
      0.4,
      0.9,
      [block("a", [0, 0, -5.4], [1, 3, 9.2]), block("b", [0, 0, 5.4], [1, 3, 9.2])],
      EAST,
    ],
    ["a beam at 1.5 m", "agentHeight", 1.4, 1.6, [block("beam", [0, 1.5, 0], [1, 3, 20])], EAST],
    ["a ledge of 0.5 m", "stepHeight", 0.5, 0.45, [block("ledge", [5, 0, 0], [10, 0.5, 20])], [5, 0.5, 0]],
    [
      "a ramp of 30°",
      "maxSlope",
      31,
      29,
      [block("ramp", [0, -0.5, 0], [20, 0.5, 20], { rotation: [0, 0, 30] })],
      [5, 2.9, 0],
    ],
  ])("%s is passed or not as %s says", async (_, name, passing, failing, nodes, goal) => {
    const reaches = async (value) => {
      const { points } = await (await bakedEditor([floor(), ...nodes], { [name]: value })).path(WEST, goal);
      return Math.hypot(...points.at(-1).map((part, axis) => part - goal[axis])) < 0.3;
    };
    expect([await reaches(passing), await reaches(failing)]).toEqual([true, false]);
  });

  test("a path climbs stairs to a deck, and another passes under it", async () => {
    const stairs = {
      id: "stairs",
      position: [0, 0, 3],
      components: { Shape: { kind: "stairs", size: [3, 3, 6], steps: 12 } },
    };
    const driver = await bakedEditor([floor(), stairs, block("deck", [0, 2.8, -3], [6, 0.2, 6])]);
    const up = await driver.path([0, 0, -3], [0, 3, -3]);
    expect(up.complete).toBe(true);
    expect(up.length).toBeGreaterThan(17);
    expect((await driver.path([-5, 0, -3], [5, 0, -3])).length).toBeCloseTo(10, 2);
  });

  test("the inside of a solid block is not", async () => {
    const driver = await bakedEditor([
      floor(),
      block("keep", [0, 0, 0], [8, 6, 8], { rotation: [0, 30, 0] }),
    ]);
    expect(areaOf(driver, (x, y, z) => y < 1 && Math.hypot(x, z) < 4)).toBe(0);
    expectBetween(
      areaOf(driver, (_, y) => y > 5),
      40,
      7.6 ** 2,
    );
  });

  test("a mirrored floor still faces up, and a plane counts", async () => {
    const plane = {
      id: "plane",
      scale: [-1, 1, 1],
      components: { Shape: { kind: "plane", size: [20, 1, 20] } },
    };
    expectBetween(
      areaOf(await bakedEditor([plane]), (_, y) => Math.abs(y) < 0.01),
      18.8 ** 2,
      19.2 ** 2 + 0.1,
    );
  });

  test.each([
    ["a trigger", { Collider: { trigger: true } }],
    ["a dynamic body", { RigidBody: {} }],
    ["a kinematic body", { RigidBody: { type: "kinematic" } }],
    ["a character", { ThirdPersonController: {} }],
    ["an agent", { NavAgent: {} }],
  ])("%s is in no one's way, nor is what is below it", async (_, components) => {
    const driver = await bakedEditor([floor(), { id: "mover", components }, { ...WALL, parent: "mover" }]);
    expect((await driver.path(WEST, EAST)).length).toBeCloseTo(10, 2);
  });

  test.each([
    ["a static body", { ...WALL, components: { ...WALL.components, RigidBody: { type: "static" } } }],
    ["a hidden shape", { ...WALL, hidden: true }],
    ["a hull", { ...WALL, components: { ...WALL.components, Collider: { shape: "convex" } } }],
    ["a bare collider", { ...WALL, components: { Collider: { shape: "box", size: [2, 3, 15] } } }],
  ])("%s is in the way", async (_, wall) => {
    expect((await (await bakedEditor([floor(), wall])).path(WEST, EAST)).length).toBeGreaterThan(14.8);
  });

  test("a grid of heights is followed across tiles, and a trunk on the same node is walked round", async () => {
    const heightAt = (x) => 3 * Math.sin(x / 8);
    const heights = Float32Array.from({ length: 101 * 41 }, (_, at) => heightAt((at % 101) - 50));
    const parts = [
      { type: "heights", centre: [0, 0, 0], size: [100, 40], cells: [100, 40], heights },
      ...["cylinder", "capsule", "cone"].map((type, index) => ({
        type,
        centre: [0, 2, 5 + index * 5],
        radius: 1,
        height: 6,
      })),
    ];
    const driver = await bakedEditor(
      [{ id: "land", components: { Offer: {} } }],
      {},
      { plugins: [offering(parts)] },
    );
    expect(driver.report.tiles).toBe(8);
    const { points, complete } = await driver.path([-45, heightAt(-45), -5], [45, heightAt(45), -5]);
    expect([complete, points.length > 10]).toEqual([true, true]);
    for (const [x, y, z] of points) {
      expect(Math.abs(y - heightAt(x))).toBeLessThan(0.3);
      expect(z).toBeCloseTo(-5, 2);
    }
    for (const trunk of [5, 10, 15]) {
      const round = await driver.path([-4, -1.4, trunk], [4, 1.4, trunk]);
      expectBetween(Math.max(...round.points.map(([, , z]) => Math.abs(z - trunk))), 1, 2);
    }
  });
});

describe("volumes and links", () => {
  const volume = (type, position, size, more) => ({
    id: `${type}${position[0]}`,
    position,
    components: { [type]: { size } },
    ...more,
  });
  const ISLANDS = [block("west", [-6, -1, 0], [8, 1, 8]), block("east", [6, -1, 0], [8, 3, 8])];
  const link = (values) => ({
    id: "link",
    position: [-2, 0, 3],
    components: { NavLink: { end: [4, 2, 0], ...values } },
  });

  test("only what is in any of the bounds is baked, even of a floor that is too large as a whole", async () => {
    const driver = await openEditor({ nodes: [floor(9000)] });
    await expect(driver.run("navmesh.bake")).rejects.toThrow("more than 8192 tiles of 32 m");
    expect(driver.history).toEqual([]);
    const turned = volume("NavBounds", [50, 0, 0], [10, 3, 10], { rotation: [0, 45, 0] });
    const bounded = await bakedEditor([floor(9000), volume("NavBounds", [0, 0, 0], [6, 3, 4]), turned]);
    expect(areaOf(bounded, (x) => x < 20)).toBeCloseTo(24, 1);
    expectBetween(
      areaOf(bounded, (x) => x > 20),
      94,
      106,
    );
  });

  test("an exclusion is walked round, unless it is overhead", async () => {
    const lengthWith = async (height) =>
      (
        await (
          await bakedEditor([floor(), volume("NavExclusion", [0, height, -2.5], [2, 1, 15])])
        ).path(WEST, EAST)
      ).length;
    expectBetween(await lengthWith(0), 15, 17);
    expect(await lengthWith(1)).toBeCloseTo(10, 2);
  });

  test("a link joins two islands, both ways or one", async () => {
    const [low, high] = [
      [-6, 0, 3],
      [6, 2, 3],
    ];
    const apart = await (await bakedEditor(ISLANDS)).path(low, high);
    expect(apart.complete).toBe(false);
    expectBetween(apart.points.at(-1)[0], -2.61, -2.19);
    const joined = await bakedEditor([...ISLANDS, link()]);
    const { points, links, complete } = await joined.path(low, high);
    expect([complete, links, (await joined.path(high, low)).complete]).toEqual([true, [1], true]);
    expectClose(points.slice(1, 3).flat(), [-2.4, 0, 3, 2.4, 2, 3], 0);
    const oneWay = await bakedEditor([...ISLANDS, link({ twoWay: false })]);
    expect([(await oneWay.path(low, high)).complete, (await oneWay.path(high, low)).complete]).toEqual([
      true,
      false,
    ]);
  });

  test("a link that can't be used is named", async () => {
    const far = { id: "far", position: [-4, 0, 0], components: { NavLink: { end: [80, 0, 0] } } };
    const driver = await bakedEditor([
      ...ISLANDS,
      block("isle", [76, -1, 0], [8, 1, 8]),
      link({ end: [2, 0, 0] }),
      far,
    ]);
    expect(driver.report.warnings).toEqual([
      'The link "far" was left out, as it is too long: up to 32 m always works.',
      'The link "link" was left out, as its end is not on the navmesh.',
    ]);
    expect(driver.messages).toEqual(driver.report.warnings);
  });
});

describe("the bake as an edit", () => {
  test("it adds the node and is one step", async () => {
    const driver = await openEditor({ nodes: [floor(), WALL] });
    const before = driver.text();
    const { id, tiles } = await driver.run("navmesh.bake");
    expect([driver.node(id).name, tiles, driver.history]).toEqual(["Navmesh", 4, ["Bake navmesh"]]);
    expectUndoRedoAndReopenToAgree(driver, before);
  });

  test("the same scene gives the same bytes, and an edit changes only its tile", async () => {
    const crate = block("crate", [10, 0, 10], [2, 2, 2]);
    const driver = await bakedEditor([floor(100), WALL, crate]);
    const before = tilesOf(driver);
    expect(tilesOf(await bakedEditor([crate, WALL, floor(100)]))).toEqual(before);
    await driver.run("navmesh.bake");
    expect(driver.history).toEqual(["Bake navmesh"]);
    await driver.run("node.set", { ids: ["crate"], path: "position.x", value: 14 });
    await driver.run("navmesh.bake");
    expect(changedBlocks(before, tilesOf(driver)).map(({ column, row }) => [column, row])).toEqual([[0, 0]]);
    await driver.run("node.set", { ids: ["floor"], path: "components.Shape.size", value: [30, 1, 30] });
    await driver.run("navmesh.bake");
    await driver.run("scene.save");
    expect([blocksOf(before).length, Object.keys(await sideFilesOf(driver)).length]).toEqual([16, 4]);
  });

  test("it shows progress, and a cancel leaves the scene as it was", async () => {
    const driver = await openEditor({ nodes: [floor(1000)] });
    driver.editor.project.work.tasks.subscribe((tasks) =>
      tasks.find(({ progress }) => progress > 0)?.cancel(),
    );
    const baking = driver.run("navmesh.bake");
    await expect(driver.run("navmesh.bake")).rejects.toThrow("being baked already");
    expect([await baking, driver.history, driver.api.dirty]).toEqual([undefined, [], false]);
  });

  test("it waits for a drag to end", async () => {
    const driver = await openEditor({ nodes: [floor(), WALL] });
    const baking = driver.run("navmesh.bake");
    await vi.waitFor(() => expect(driver.editor.project.work.isBusy).toBe(true), { interval: 0 });
    const drag = driver.editor.beginEdit("Drag");
    drag.set("wall", "position.x", 3);
    await driver.editor.project.work.settled();
    drag.commit();
    await baking;
    expect([driver.history, driver.node("wall").position[0]]).toEqual([["Drag", "Bake navmesh"], 3]);
  });

  test("an edit while a large scene is being read is baked whole", async () => {
    const empties = Array.from({ length: 4500 }, (_, index) => ({ id: `z${index}` }));
    const driver = await bakedEditor([floor(), WALL, ...empties]);
    const baking = driver.run("navmesh.bake");
    // The wall is in the first slice, and this timer fires in a pause between the later ones.
    await new Promise((resolve) => setTimeout(() => setTimeout(resolve)));
    await driver.run("node.delete", { ids: ["wall"] });
    await baking;
    expect(await driver.path(WEST, EAST)).toMatchObject({ stale: false, length: expect.closeTo(10, 2) });
  });

  test.each([
    [[], {}, "the scene has no static colliders"],
    [[floor(0.6)], {}, "Nothing is walkable for an agent of this size"],
    [[floor(), block("mast", [5, 0, 5], [1, 500, 1])], {}, "span more than 409 m of height"],
    [[], { space: "2d" }, "A 2D scene has no navmesh"],
  ])("it says why there is nothing to bake (%#)", async (nodes, settings, message) => {
    const driver = await openEditor({ nodes, settings });
    await expect(driver.run("navmesh.bake")).rejects.toThrow(message);
    expect(driver.history).toEqual([]);
  });
});
