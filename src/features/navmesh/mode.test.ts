import { expect, test } from "vitest";
import {
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { floor, WALL } from "../../../test/support/navmesh.ts";
import { pathProbe } from "./path-probe.ts";

async function inMode() {
  const driver = await openEditor({ nodes: [floor(), WALL] });
  driver.lookAt([0, 30, 12]).key("N", { shift: true });
  await driver.editor.idle();
  const choose = async (key) => {
    await driver.key(key).editor.idle();
    return driver;
  };
  const summary = async () => {
    await driver.editor.idle();
    return driver.editor.service(pathProbe).shown.value?.summary;
  };
  return { driver, choose, summary, made: () => driver.node(driver.selection[0]) };
}

test("two clicks test a path, which follows each bake and goes with the mode", async () => {
  const { driver, summary } = await inMode();
  driver.click([-5, 0, 7]).click([5, 0, 7]);
  expect([await summary(), driver.history]).toEqual(["Bake the navmesh first", []]);
  await driver.run("navmesh.bake");
  expect(await summary()).toBe("10.0 m");
  driver.click([-5, 0, 7]).moveTo([0, 3, 0]);
  expect(await summary()).toMatch(/^Blocked after \d/);
  driver.click([14, 0, 0]);
  expect(await summary()).toBe("The goal is off the navmesh");
  await driver.run("edit.undo");
  expect(await summary()).toBe("Bake the navmesh first");
  await driver.run("mode.select");
  expect(await summary()).toBeUndefined();
});

test("a path that only comes near its goal says how near, and does not count as reaching it", async () => {
  const { driver, summary } = await inMode();
  const isReached = () => driver.editor.service(pathProbe).shown.value.isReached;
  await driver.run("navmesh.bake");
  driver.click([5, 0, 7]).click([9.8, 0, 7]);
  expect([await summary(), isReached()]).toEqual([expect.stringMatching(/^4\.\d m$/), true]);
  driver.click([5, 0, 7]).click([11, 0, 7]);
  expect([await summary(), isReached()]).toEqual([
    expect.stringMatching(/^4\.\d m, ends 1\.\d m from the goal$/),
    false,
  ]);
});

test("placing an agent shows the path that it will take, which Escape takes away", async () => {
  const { driver, choose, summary } = await inMode();
  await driver.run("navmesh.bake");
  (await choose("5")).click([-5, 0, 7]).moveTo([5, 0, 7]);
  expect(await summary()).toBe("10.0 m");
  driver.key("Escape");
  expect([await summary(), driver.history]).toEqual([undefined, ["Bake navmesh"]]);
});

test.each([
  ["2", "NavBounds", [-5, -5, 4], [4, 15, 6]],
  ["3", "NavExclusion", [-5, -0.5, 4], [4, 2.5, 6]],
])("%s drags out %s, as one step", async (key, type, position, size) => {
  const { driver, choose, made } = await inMode();
  const before = driver.text();
  (await choose(key)).moveTo([-7, 0, 7]).press().moveTo([-3, 0, 1]).release();
  expectClose([...made().position, ...made().components[type].size], [...position, ...size], 2);
  expect(driver.history).toHaveLength(1);
  expectUndoRedoAndReopenToAgree(driver, before);
});

test("4 links the floor to the top of the wall, 5 adds an agent with a goal, and Escape abandons either", async () => {
  const { driver, choose, made } = await inMode();
  (await choose("4")).click([-2, 0, 0]).click([0, 3, 0]);
  expectClose([...made().position, ...made().components.NavLink.end], [-2, 0, 0, 2, 3, 0], 2);
  (await choose("5")).click([-6, 0, 6]).click([-6, 0, 5]);
  expectClose([...made().position, ...made().components.NavAgent.point], [-6, 0, 6, -6, 0, 5], 2);
  const text = driver.text();
  driver.click([6, 0, 6]).moveTo([6, 0, 0]).key("Escape");
  expect([driver.text(), driver.history]).toEqual([text, ["Add Nav Link", "Add Nav Agent"]]);
});

test("a volume that is begun on a terrain takes in the hill within it", async () => {
  const driver = await openEditor();
  await driver.run("terrain.create", { size: 64 });
  await driver.run("terrain.stroke", {
    tool: "flatten",
    points: [[0, 0, 0]],
    brush: { radius: 8, strength: 1 },
    options: { level: "fixed", height: 20 },
  });
  const top = driver.tab.scene.requireNode(driver.editor.nodesWith("Terrain")[0]).worldBounds().max.y;
  await driver.lookAt([0, 90, 1]).run("navmesh.tool", { tool: "exclusion" });
  driver.click([-12, 0, -12]).click([12, 0, 12]);
  const { position, components } = driver.node(driver.selection[0]);
  expect(top).toBeGreaterThan(3);
  expectClose([position[1], components.NavExclusion.size[1]], [-0.5, top + 2.5], 1);
});
