import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE, plinth } from "./support/cli.ts";
import { corpusExpectations, corpusPath, corpusTest } from "./support/corpus.ts";
import { expectValidGlb, glbJson, loadWithThree, measure } from "./support/gltf-checks.ts";
import { panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";

/** In the order of placing. Walls stand clear of the floor's edge, so that each lands on the ground. */
const ROOM = [
  ["floor_tile_large", [-2, 0, 0]],
  ["floor_tile_large", [2.05, 0, 0]],
  ["wall", [-2, 0, -2.5]],
  ["wall_doorway", [2, 0, -2.5]],
  ["wall_window_open", [-4.5, 0, 0], 90],
  ["barrel_large", [-2.5, 0.05, 0]],
  ["chest", [0, 0.05, 0.5]],
];

corpusTest(
  "a room is built from the kit, lit, rearranged, saved, reopened and exported",
  async () => {
    const { page, folder, errors } = await openInBrowser();
    const view = viewOf(page);
    const { panel, card, field, button, pointAt, node, history, selection } = panelsOf(page);

    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [corpusPath("kit/kaykit-dungeon")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
    await card("banner_red").waitFor();

    await view.lookAt([2, 11, 9]);
    const ids = [];
    for (const [name, spot, heading] of ROOM) {
      await panel("Assets").getByRole("searchbox").fill(name);
      await card(name).scrollIntoViewIfNeeded();
      await pointAt(card(name));
      await page.mouse.down();
      await view.moveTo(spot, 3);
      await view.moveTo(spot);
      await page.mouse.up();
      await expect
        .poll(async () => (await history()).filter((label) => label.startsWith("Add")).length)
        .toBe(ids.length + 1);
      ids.push((await selection())[0]);
      expect(await view.worldPosition(ids.at(-1))).toEqual(spot.map((metres) => expect.closeTo(metres, 0.7)));
      if (heading) {
        await field("Rotation Y").fill(`${heading / 2}*2`);
        await page.keyboard.press("Enter");
      }
    }
    expect((await node(ids[4])).rotation).toEqual([0, 90, 0]);

    await view.click([3, 0, 1], { button: "right" });
    await page.getByRole("menuitem", { name: "Create" }).click();
    await page.getByRole("menuitem", { name: "Point Light" }).click();
    await field("Range").fill("8");
    await page.keyboard.press("Enter");
    const [lamp] = await selection();

    await view.click([-2.5, 1.5, 0]);
    await view.click([0, 1, 0.5], { keys: ["Shift"] });
    await view.click(await view.worldPosition(lamp), { keys: ["Shift"] });
    const moved = [ids[5], ids[6], lamp];
    expect(await selection()).toEqual(moved);
    const positions = () => Promise.all(moved.map(view.worldPosition));
    const start = await positions();
    await view.drag("move.x", [30, 0]);
    const shifted = await positions();
    const shift = shifted[0][0] - start[0][0];
    expect(shift).toBeGreaterThan(0.3);
    expect(shifted).toEqual(start.map(([x, y, z]) => [expect.closeTo(x + shift, 5), y, z]));
    await view.drag("move.y", [0, -60]);
    expect((await history()).slice(-2)).toEqual(["Move 3 nodes", "Move 3 nodes"]);
    await page.keyboard.press("Control+z");
    expect(await positions()).toEqual(shifted);

    await button("unsaved").click();
    await button("saved").waitFor();
    const text = await view.text();
    expect(readFileSync(join(folder, MAIN_SCENE), "utf8")).toBe(text);
    await page.reload();
    await waitForEditor(page);
    expect([await view.text(), await positions()]).toEqual([text, shifted]);

    const download = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: "File" }).click();
    await page.getByRole("menuitem", { name: "Export GLB" }).click();
    const bytes = readFileSync(await (await download).path());
    await expectValidGlb(bytes);
    const expected = Object.entries(corpusExpectations());
    const trianglesOf = (name) =>
      expected.find(([path]) => path.startsWith(`kit/kaykit-dungeon/gltf/${name}.`))[1].triangles;
    const { scene } = await loadWithThree(bytes);
    expect(measure(scene).triangles).toBe(ROOM.reduce((sum, [name]) => sum + trianglesOf(name), 0));
    expect(glbJson(bytes).extensions.KHR_lights_punctual.lights).toMatchObject([{ type: "point", range: 8 }]);
    expect(glbJson(bytes).images).toHaveLength(1);

    const output = join(folder, "room.glb");
    expect(plinth(["export", join(folder, MAIN_SCENE), "-o", output]).status).toBe(0);
    expect(readFileSync(output).equals(bytes)).toBe(true);
    expect(errors).toEqual([]);
  },
  400_000,
);
