import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { MAIN_SCENE, plinth } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";
import { measureSolid, readExport, shape } from "./support/solids.ts";
import { viewOf } from "./support/view.ts";

const AMBER = "#ffbb38";

test("two rooms, a doorway and stairs take seven gestures and no typing, and export as drawn", async () => {
  const { page, folder, errors } = await openInBrowser({ viewport: { width: 1280, height: 720 } });
  const view = viewOf(page);
  const { button, history, nodes } = panelsOf(page);
  await view.lookAt([10, 12, 6], [1, 0, 0]);
  const frame = await view.box();
  let gestures = 0;
  async function draw(from, to, top) {
    gestures++;
    await view.moveTo(from);
    await page.mouse.down();
    await view.moveTo(to, 2);
    await page.mouse.up();
    await view.moveTo(top, 2);
    await view.click(top);
  }
  async function choose(action) {
    gestures++;
    await action();
  }

  await choose(async () => {
    await view.click([0, 0, 0], { button: "right" });
    await page.getByRole("menuitem", { name: "Create" }).click();
    await page.getByRole("menuitem", { name: "Room" }).click();
  });
  expect(await view.box()).toEqual(frame);
  await draw([-5, 0, -3], [1, 0, 3], [1, 3, 3]);
  await draw([1, 0, 3], [7, 0, -3], [7, 3, -3]);
  await choose(() => button("Draw Box").click());
  await draw([1.25, 2.5, -0.5], [1.25, 0.25, 1], [0.75, 0.25, 1]);
  await choose(() => button("Draw Stairs").click());
  await draw([4.5, 0.25, 0.5], [3, 0.25, -2.5], [3, 2.25, -2.5]);
  expect(gestures).toBe(7);
  expect(await history()).toEqual(["Draw Room", "Draw Room 2", "Cut Room 2", "Draw Stairs"]);

  // The doorway is found again by its mark, and widened by a handle.
  await page.keyboard.press("Escape");
  await view.click([5, 0.25, 2]);
  const cutter = (await nodes()).find(({ name }) => name === "Cutter");
  await view.click(await view.handle(`operand.${cutter.id}`));
  await view.drag("size.x", [20, 0], { before: () => page.keyboard.type("2") });

  await page.keyboard.press("Control+s");
  await button("saved").waitFor();
  const output = join(folder, "level.glb");
  expect(plinth(["export", join(folder, MAIN_SCENE), "-o", output]).status).toBe(0);
  const { triangles, meshes } = await readExport(readFileSync(output));
  const [room, doorway, stairs] = [6 * 3 * 6 - 5.5 * 2.75 * 5.5, 2 * 2.25 * 0.5, (1.5 * 2 * 3 * 11) / 20];
  expect(measureSolid(triangles)).toMatchObject({
    closed: true,
    volume: expect.closeTo(2 * room - doorway + stairs, 4),
  });
  expect(meshes.map(({ name }) => name).sort()).toEqual(["Room", "Room_2", "Stairs"]);
  expect(errors).toEqual([]);
});

test("a mesh is edited with the keys, the buttons, the gizmo, the knife, a drop and the Inspector, and measured", async () => {
  const red = JSON.stringify({ plinth: 1, type: "Material", color: "#ff0000" });
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes: [shape("cube", { size: [2, 2, 2] })],
    files: { "red.material.json": red },
  });
  const view = viewOf(page);
  const { button, card, field, history, node, pointAt, run, selection } = panelsOf(page);
  const last = async () => (await history()).at(-1);
  const faceCount = async () => (await run("mesh.read")).faces.length;
  await view.lookAt([4, 5, 7], [0, 1, 0]);
  await button("Blockout").click();
  await view.click([0.5, 2, 0.5]);
  await page.keyboard.press("Tab");
  await view.click([0.5, 2, 0.5]);
  expect([await selection(), await last()]).toEqual([["cube"], "Select 1 face"]);
  expect(await view.shows(AMBER, [0, 2, -1], 6)).toBe(true);

  await button("Bridge").hover();
  await page.getByRole("tooltip").filter({ hasText: "two" }).waitFor();
  await button("Inset").hover();
  await expect.poll(async () => (await node("cube")).components.EditableMesh?.faces.length).toBe(10);
  await view.moveTo([0, 3, 0]);
  await expect.poll(async () => Object.keys((await node("cube")).components)).toEqual(["Shape"]);
  await button("Inset").click();
  await page.keyboard.type("0.5");
  await view.click([0, 3, 0]);
  await view.drag("move.y", [0, -45], { keys: ["Shift"] });
  expect([(await history()).slice(-2), await faceCount()]).toEqual([["Inset 1 face", "Extrude 1 face"], 14]);

  await page.keyboard.press("k");
  await view.click([-0.96, 0.5, 1]);
  await view.click([0.96, 1, 1]);
  expect([await last(), await faceCount()]).toEqual(["Knife on cube", 15]);

  await pointAt(card("red.material.json"));
  await page.mouse.down();
  await view.moveTo([1, 0.4, -0.5], 3);
  await view.moveTo([1, 0.4, -0.6]);
  await page.mouse.up();
  await expect.poll(last).toBe("Apply red.material.json to 1 face");
  const isRed = async (place) => (await view.pixels(place)).every(([r, g]) => r > 3 * g);
  expect([await isRed([1, 0.4, -0.6]), await isRed([-0.6, 0.2, 1])]).toEqual([true, false]);
  await page.keyboard.press("4");
  await view.click([1, 0.4, -0.6]);
  await field("UV Rotation").fill("45");
  await page.keyboard.press("Enter");
  expect((await node("cube")).components.EditableMesh.surfaces).toMatchObject([
    { rotation: 0 },
    { rotation: 45, material: { path: "red.material.json" } },
  ]);

  const text = await view.text();
  await button("Object").click();
  await button("Tape Measure").click();
  await view.click([-1, 0, 1]);
  await view.click([-1, 2, 1]);
  await view.moveTo([-3, 0, 1]);
  await page.keyboard.press("h");
  expect([await view.shows(AMBER, [-1, 0.5, 1]), await view.shows("#6fe06a", [-3, 0, 1], 40)]).toEqual([
    true,
    true,
  ]);
  expect([await view.text(), errors]).toEqual([text, []]);
});
