import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "fast-png";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { openEditor, openEntryScene } from "../src/apps/node/index.ts";
import { foliageOf } from "../src/features/foliage/component.ts";
import { forEachPlant } from "../src/features/foliage/read-cells.ts";
import { openInBrowser } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";
import { brightness, viewOf } from "./support/view.ts";

const PINE = readFileSync(join(ROOT, "templates/sample/assets/pine.glb"));
const VIEWPORT = { width: 1280, height: 720 };

async function openOutdoors(project) {
  const opened = await openInBrowser({
    viewport: VIEWPORT,
    ...project,
    files: { "assets/pine.glb": PINE, ...project?.files },
  });
  const { page } = opened;
  const [view, panels] = [viewOf(page), panelsOf(page)];
  return {
    ...opened,
    ...panels,
    view,
    async stroke(from, to, more) {
      const [start, end] = [await view.at(from), await view.at(to)];
      await view.drag(start, [end.x - start.x, end.y - start.y], more);
    },
    async type(name, text) {
      await panels.field(name).first().fill(text);
      await page.keyboard.press("Enter");
    },
    /** Gives the view the keys again. */
    async press(...keys) {
      await page.getByRole("application", { name: "Scene view" }).focus();
      for (const key of keys) await page.keyboard.press(key);
      await view.idle();
    },
    chosenTool: (mode) =>
      page
        .getByRole("group", { name: `${mode} tool`, exact: true })
        .getByRole("button", { pressed: true })
        .getAttribute("aria-label"),
  };
}

/** What is saved, as the command line reads it. */
async function savedTrees(folder) {
  const editor = await openEditor(folder);
  await openEntryScene(editor);
  await editor.idle();
  const [{ scene }, trees] = [editor.tab, []];
  const [node] = scene.withComponent("Foliage");
  forEachPlant(scene.assets, foliageOf(node).cells, (list, index) => trees.push(list.read(index)));
  return trees;
}

test("a hill is sculpted, painted and planted, and in Play an agent walks round the trees to its goal", async () => {
  const {
    page,
    folder,
    errors,
    view,
    stroke,
    type,
    press,
    button,
    card,
    pointAt,
    nodes,
    history,
    run,
    panel,
  } = await openOutdoors();
  await button("Terrain").click();
  await type("Size", "48");
  await button("Create Flat").click();
  await view.lookAt([0, 50, 14]);
  await stroke([-4, 0, 0], [4, 0, 0]);
  await press("p");
  await stroke([-16, 0, 0], [16, 0, 0]);

  await press("Shift+V");
  await pointAt(card("pine"));
  await page.mouse.down();
  await pointAt(page.getByText("Drag models or prefabs here"));
  await pointAt(page.getByText("Drag models or prefabs here"), 0.4);
  await page.mouse.up();
  await type("Density", "6");
  await button("Shape").click();
  await page.locator(".menu-item").filter({ hasText: "Cylinder" }).click();
  await press("2");
  await view.click([-10, 0, 0]);
  await press("1");
  await stroke([2, 0, -16], [2, 0, 16]);

  await press("Shift+N", "b");
  await panel("Navmesh").first().getByText("Up to date").waitFor();
  await press("5");
  await view.click([-18, 0, 0]);
  await view.click([18, 0, 0]);
  await press("Control+s");
  expect((await history()).filter((label) => /Terrain|Foliage/.test(label))).toEqual([
    "Create Terrain",
    "Sculpt Terrain",
    "Paint Terrain",
    "Place Foliage",
    "Paint Foliage",
  ]);
  const trees = await savedTrees(folder);
  const agent = (await nodes()).find(({ components }) => components?.NavAgent);

  const { colliderRadius } = (await nodes()).find(({ name }) => name === "Foliage").components.Foliage
    .kinds[1];
  await run("node.set", { ids: [agent.id], path: "components.NavAgent.speed", value: 9 });
  await button("Play").click();
  await page.evaluate((id) => {
    window.way = [];
    window.setInterval(() => window.way.push(window.plinth.worldMatrix(id).slice(12, 15)), 10);
  }, agent.id);
  await page.waitForFunction(() => window.way.at(-1)?.[0] > 17.8, undefined, { timeout: 90_000 });
  const way = await page.evaluate(() => window.way);
  const clearance = ([x, , z]) =>
    Math.min(
      ...trees.map(
        ({ position, scale }) => Math.hypot(position.x - x, position.z - z) - colliderRadius * scale,
      ),
    );
  expect(trees.length).toBeGreaterThan(20);
  // The straight way leads through a trunk.
  expect(clearance([-10, 0, 0])).toBeLessThan(0);
  expect(Math.min(...way.map(clearance))).toBeGreaterThan(0.15);
  expect(Math.max(...way.map(([, y]) => y))).toBeGreaterThan(0.5);
  expect(way.at(-1)).toEqual([18, 0, 0].map((metres) => expect.closeTo(metres, 0)));
  expect(errors).toEqual([]);
});

test("digits choose a mode's tools, the others recall bookmarks, and a pen presses lightly", async () => {
  const { page, errors, view, stroke, press, chosenTool, run, history, field } = await openOutdoors();
  await run("terrain.create", { size: 64 });
  const isAtBookmark = async () => Math.abs((await view.at([20, 0, 0])).x - marked.x) < 1;
  await view.lookAt([0, 50, 30]);
  const marked = await view.at([20, 0, 0]);
  await press("Shift+2", "Shift+7", "Shift+9");
  for (const [mode, chord, tools, free] of [
    ["Terrain", "Shift+T", { 2: "Smooth", 7: "Noise", 1: "Sculpt" }, "9"],
    ["Foliage", "Shift+V", { 2: "Single", 6: "Select" }, "7"],
  ]) {
    await view.lookAt([30, 20, 0]);
    await press(chord);
    for (const [digit, tool] of Object.entries(tools)) {
      await press(digit);
      expect([await chosenTool(mode), await isAtBookmark()]).toEqual([tool, false]);
    }
    await press(free);
    await expect.poll(isAtBookmark).toBe(true);
  }

  await press("Shift+T", "1", "]");
  expect(await field("Radius").inputValue()).toMatch(/^9.6/);
  await stroke([0, 0, 0], [9, 0, 0], { before: () => page.keyboard.press("Escape") });
  expect(await history()).toEqual(["Create Terrain"]);
  const session = await page.context().newCDPSession(page);
  const pen = {
    ...(await view.at([0, 0, 0])),
    button: "left",
    clickCount: 1,
    pointerType: "pen",
    force: 0.25,
  };
  for (const type of ["mousePressed", "mouseReleased"])
    await session.send("Input.dispatchMouseEvent", { type, ...pen });
  const { range } = await run("terrain.exportHeightmap", { path: "out.png" });
  expect([range[1], errors]).toEqual([expect.closeTo(9.6 * 0.15 * 0.5 * 0.25, 2), []]);
});

test("the panel makes, resamples and reimports a terrain, and the hints keep up with it", async () => {
  const { page, errors, view, type, press, button, nodes, history } = await openOutdoors();
  const hints = () => page.locator(".hints").innerText();
  const cells = async () => (await nodes()).find(({ name }) => name === "Terrain").components.Terrain.cells;
  await button("Terrain").click();
  await expect.poll(hints).toContain("The scene has no terrain yet");
  await button("Create Flat").click();
  await expect.poll(hints).toContain("Raise the ground");
  // In an empty scene the view takes in the whole of it.
  const [west, east] = [await view.at([-64, 0, 64]), await view.at([64, 0, -64])];
  expect(Math.abs(east.x - west.x)).toBeLessThan(VIEWPORT.width / 2);
  await press("4");
  await expect.poll(hints).toContain("even slope");
  expect(await hints()).not.toContain("Add or remove");

  await button("Resample…").click();
  await type("Cells", "40");
  await button("Resample").click();
  await expect.poll(cells).toEqual([40, 40]);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button("Import Heightmap…").click(),
  ]);
  const buffer = Buffer.from(encode({ width: 9, height: 9, data: new Uint8Array(81).fill(40), channels: 1 }));
  await chooser.setFiles({ name: "plain.png", mimeType: "image/png", buffer });
  await expect.poll(cells).toEqual([8, 8]);
  await view.idle();
  expect([await history(), errors]).toEqual([["Create Terrain", "Resample Terrain", "Import Heightmap"], []]);
  await button("Simulate").click();
  await expect.poll(() => button("Import Heightmap…").isDisabled()).toBe(true);
});

test("a heightmap's cliff is drawn with its layers, holes and foliage, and is exported again", async () => {
  // A plateau in the north, whose cliff faces the camera.
  const data = Uint16Array.from({ length: 33 * 33 }, (_, at) => (at < 33 * 16 ? 65535 : 0));
  const stripes = encode({ width: 1, height: 2, data: Uint8Array.of(255, 255, 255, 0, 0, 0), channels: 3 });
  const { page, errors, view, type, press, button, run, stroke } = await openOutdoors({
    pixels: true,
    files: { "assets/stripes.png": stripes },
  });
  const isGreen = ([red, green, blue]) => green > red + 15 && green > blue + 15;
  const colourAt = async (place) => {
    await page.mouse.move(0, 0);
    return (await view.pixels(place))[0];
  };
  await button("Terrain").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("From Heightmap…").click()]);
  const buffer = Buffer.from(encode({ width: 33, height: 33, data, depth: 16, channels: 1 }));
  await chooser.setFiles({ name: "cliff.png", mimeType: "image/png", buffer });
  await page.getByText("cliff.png has 33 × 33 pixels").waitFor();
  await type("Size", "32");
  await type("Map Height", "16");
  await button("Create Terrain").click();
  await button("Export Heightmap…").waitFor();
  await view.lookAt([0, 22, 34], [0, 5, 0]);
  expect(isGreen(await colourAt([0, 8, -0.5]))).toBe(true);

  // Seen from above, the whole cliff would lie within one stripe.
  await button("Rock").click();
  await button("Texture").click();
  await page.locator(".menu-item").filter({ hasText: "stripes" }).click();
  await type("Tile Size", "8");
  await button("Fill with Rock").click();
  const bands = [];
  for (const y of [2, 6, 10, 14]) bands.push(brightness(await colourAt([0, y, -y / 16])) > 200);
  expect(bands).toEqual([false, true, false, true]);

  await press("8", "[", "[", "[", "[", "[");
  await view.click([-9, 0, 9]);
  expect([isGreen(await colourAt([-9, 0, 9])), isGreen(await colourAt([9, 0, 9]))]).toEqual([false, true]);

  const crown = [9, 3, 9];
  const [before, download] = [await colourAt(crown), page.waitForEvent("download")];
  await button("Export Heightmap…").click();
  expect(decode(readFileSync(await (await download).path())).data).toEqual(data);

  await run("foliage.addKind", { path: "assets/pine.glb", settings: { scale: [1, 1], wind: 1 } });
  await press("Shift+V", "2");
  await view.click([9, 0, 9]);
  expect(brightness(await colourAt(crown))).toBeLessThan(brightness(before) - 30);
  await press("6");
  await view.click(crown);
  await stroke(await view.handle("move.x"), {
    ...(await view.handle("move.x")),
    x: (await view.handle("move.x")).x - 70,
  });
  await press("Escape");
  expect(await colourAt(crown)).toEqual(before);
  await press("Control+z");
  const top = [9, 5.5, 9];
  await run("simulate.start");
  await run("simulate.pause");
  const still = await view.pixels(top, 24);
  await run("simulate.step", { steps: 70 });
  expect(await view.pixels(top, 24)).not.toEqual(still);
  await run("simulate.stop");
  await type("Cull Distance", "10");
  expect([await colourAt(crown), errors]).toEqual([before, []]);
});
