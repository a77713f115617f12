import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";
import { FLAT, ink, png, sprite } from "./support/sprites.ts";
import { viewOf } from "./support/view.ts";

const files = {
  "assets/atlas.png": png(["rgb", "ydr", "bgy"], 5),
  "assets/ring.png": png(["bbb", "b.b", "bbb"], 20),
  "assets/wall.png": png(["d"], 40),
  "assets/veil.png": png(["h"], 20),
};
const [ATLAS, RING, WALL, VEIL] = Object.keys(files);
const ACCENT = "#2fe0e6";

async function open(nodes, options) {
  const opened = await openInBrowser({ pixels: true, nodes, files, settings: FLAT, ...options });
  const view = viewOf(opened.page);
  await view.lookAt([0, 0, 1]);
  const colorAt = async (x, y) => (await view.pixels([x, y, 0]))[0];
  const colorsAround = async (x, y, side) =>
    [...new Set((await view.pixels([x, y, 0], side)).map(String))].sort();
  return { ...opened, ...panelsOf(opened.page), view, colorAt, colorsAround };
}

const within = (color, slack) =>
  color.map((level) => expect.toSatisfy((shown) => Math.abs(shown - level) <= slack));

test.each([1, 1.5])("sprites are drawn and clicked exactly at pixel ratio %s", async (deviceScaleFactor) => {
  // The middle cell of the atlas, which has other colours all round it, laid as tiles of odd size.
  const tiles = Array.from({ length: 64 }, (_, index) =>
    sprite(`tile${index}`, ATLAS, [-140 + (index % 8) * 5, 40 + (index >> 3) * 5], {
      region: [5, 5, 5, 5],
      filter: index % 2 ? "linear" : "nearest",
    }),
  );
  const { view, run, selection, colorAt, colorsAround, page, errors } = await open(
    [
      ...tiles,
      sprite("ring", RING, [40, 60], { order: 1 }),
      sprite("back", ATLAS, [40, 60, 50], { region: [0, 0, 5, 5] }, { scale: [8, 8, 1] }),
      sprite("wall", WALL, [-120, -60]),
      sprite("veil", VEIL, [-120, -60]),
      sprite("atlas", ATLAS, [0, -60], { flipX: true }, { scale: [4, 4, 1] }),
      sprite("tinted", VEIL, [100, -60], { texture: null, color: "#cc4d33" }),
      sprite("lost", "assets/gone.png", [180, -60]),
    ],
    { deviceScaleFactor },
  );
  const shown = [];
  for (const [x, y] of [
    [40, 60],
    [55, 60],
    [-20, -40],
    [20, -40],
    [20, -60],
    [100, -60],
    [168, -48],
  ])
    shown.push(await colorAt(x, y));
  expect(shown).toEqual([ink("r"), ink("b"), ink("b"), ink("r"), ink("y"), [204, 77, 51], [255, 47, 200]]);
  expect(await colorAt(-120, -60)).toEqual(within([168, 168, 168], 1));
  // A blurred edge would add a third colour.
  expect(await colorsAround(50, 60, 8)).toEqual([ink("r"), ink("b")].map(String).sort());
  for (const percent of [100, 137, 333]) {
    await run("view.zoom", { percent });
    await view.lookAt([0, 0, 1], [-122.3, 57.4, 0]);
    expect(await colorsAround(-122.3, 57.4, Math.floor(percent * 0.34))).toEqual([String(ink("d"))]);
  }
  // The backdrop, and all the sprites.
  expect((await page.evaluate(() => window.plinth.stats())).drawCalls).toBe(2);

  await run("view.zoom", { percent: 100 });
  await view.lookAt([0, 0, 1]);
  await view.click([48, 60, 0]);
  expect(await selection()).toEqual(["back"]);
  await view.click([28, 48, 0]);
  expect(await selection()).toEqual(["ring"]);
  expect(await view.shows(ACCENT, [31.5, 55, 0], 4)).toBe(true);
  expect(await view.shows(ACCENT, [-141, -60, 0], 6)).toBe(false);
  expect(errors).toEqual([]);
});

test("lights brighten sprites, and the view pans, zooms and shares the window with a 3D scene", async () => {
  const { view, run, node, colorAt, page, button, errors } = await open([
    sprite("wall", WALL, [0, 0], {}, { scale: [12, 6, 1] }),
  ]);
  const light = (path, value) => run("node.set", { ids: ["lamp"], path, value });
  expect(await colorAt(-70, 0)).toEqual(ink("d"));
  await run("node.add", {
    id: "lamp",
    position: [-100, 0, 0],
    components: { PointLight2D: { color: "#ff0000" } },
  });
  const [[red, ...others], [farRed]] = [await colorAt(-70, 0), await colorAt(-10, 0)];
  expect([red > farRed, farRed > 80, others, await colorAt(100, 0)]).toEqual([
    true,
    true,
    [80, 80],
    ink("d"),
  ]);
  await light("components.PointLight2D", { texture: { path: VEIL }, textureScale: 5, energy: 2 });
  expect([await colorAt(-55, 45), await colorAt(-45, 45)]).toEqual([within([160, 160, 160], 1), ink("d")]);
  await run("selection.set", { ids: ["lamp"] });
  await view.drag("textureScale", [20, 0]);
  expect((await node("lamp")).components.PointLight2D.textureScale).toBe(7);
  expect(await colorAt(-45, -45)).toEqual(within([160, 160, 160], 1));
  await light("hidden", true);
  expect(await colorAt(-45, -45)).toEqual(ink("d"));
  await run("node.add", { id: "eye", components: { Camera2D: { size: [320, 180], zoom: 2 } } });
  await run("selection.set", { ids: ["eye"] });
  expect(await view.shows("#6fe06a", [-80, -20, 0], 6)).toBe(true);

  const before = await view.at([60, -80, 0]);
  await view.drag(before, [30, -20], { button: "middle" });
  await view.drag([60, -80, 0], [10, 0], { button: "right" });
  const moved = { x: expect.closeTo(before.x + 40, 0), y: expect.closeTo(before.y - 20, 0) };
  expect(await view.at([60, -80, 0])).toEqual(moved);
  await page.mouse.wheel(0, -400);
  await button("200%").click();
  await page.getByRole("menuitemcheckbox", { name: "Zoom 100%" }).click();
  await button("100%").waitFor();

  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "New Scene" }).click();
  await button("Perspective").waitFor();
  const [[skyRed, , skyBlue]] = await view.pixels(await view.within(0.75, 0.02));
  expect(skyBlue - skyRed).toBeGreaterThan(30);
  await button("main not saved").click();
  expect(await colorAt(100, -60)).toEqual(ink("d"));
  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "New 2D Scene" }).click();
  await expect.poll(view.text).toContain('"space": "2d"');
  expect([await view.shows("#bf4f5d", [100, 0, 0], 4), await view.shows("#6eab45", [0, 100, 0], 4)]).toEqual([
    true,
    true,
  ]);
  expect(errors).toEqual([]);
});

test("an image goes from import to the view and the Inspector, and follows its file", async () => {
  const { view, page, folder, card, button, field, nodes, history, colorAt, pointAt, errors } = await open(
    [],
  );
  const chooser = page.waitForEvent("filechooser");
  await button("Import").click();
  await (await chooser).setFiles(join(temporaryFolder({ "hero.png": png(["gy"], 60) }), "hero.png"));
  await card("hero.png").locator("img").waitFor();

  await pointAt(card("hero.png"));
  await page.mouse.down();
  // A drag reports whole pixels of the page, whose grid may be half a pixel off the scene's.
  const [x, y] = Object.values(await view.at([100, 50, 0])).map(Math.ceil);
  for (const step of [9, 0, 0]) await page.mouse.move(x + step, y, { steps: 2 });
  await expect.poll(() => colorAt(60, 30)).toEqual(ink("g"));
  expect(await history()).toEqual([]);
  await page.mouse.up();
  await expect.poll(history).toEqual(["Add hero"]);
  const [{ position }] = await nodes();
  expect(position.every(Number.isInteger)).toBe(true);
  expect(Object.values(await view.at(position))).toEqual(within([x, y], 0.5));

  await field("Region X").click();
  await page.keyboard.type("60\n");
  expect(await colorAt(80, 30)).toEqual(ink("y"));
  await field("Region X").click();
  await page.keyboard.type("0\n");
  await card("ring.png").dragTo(button("Texture"));
  await expect.poll(() => colorAt(80, 30)).toEqual(ink("b"));
  await button("Texture").click();
  await page.getByRole("menuitemcheckbox", { name: "hero.png" }).click();
  await expect.poll(() => colorAt(80, 30)).toEqual(ink("g"));
  await button("Texture").click();
  await page.getByRole("menuitem", { name: "Search…" }).click();
  await page.getByRole("dialog").getByText("wall.png").click();
  await expect.poll(() => colorAt(88, 38)).toEqual(ink("d"));

  writeFiles(folder, { [WALL]: png(["r"], 100) });
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect.poll(() => colorAt(60, 10)).toEqual(ink("r"));

  await button("Add Component").click();
  const offered = await page.getByRole("option").locator(".menu-label").allTextContents();
  expect([offered.includes("Camera 2D"), offered.includes("Shape")]).toEqual([true, false]);
  expect(errors).toEqual([]);
});

test("box selection, the gizmo, lock and scopes work on sprites", async () => {
  const { view, page, run, node, selection, history, colorAt, errors } = await open([
    sprite("floor", WALL, [0, 0], {}, { scale: [12, 7, 1] }),
    sprite("a", RING, [-100, 0]),
    sprite("b", RING, [20, 0]),
    sprite("straddling", RING, [100, 0]),
  ]);
  await view.drag([-150, 50, 0], [250, 100]);
  expect(await selection()).toEqual(["a", "b"]);
  await view.drag("move.y", [7, -40]);
  expect([await view.worldPosition("a"), await view.worldPosition("b")]).toEqual([
    [-100, 40, 0],
    [20, 40, 0],
  ]);
  expect([await colorAt(-120, 60), await colorAt(-120, -20)]).toEqual([ink("b"), ink("d")]);

  await page.keyboard.press("e");
  const [pivot, grip] = [await view.at([-40, 40, 0]), await view.handle("rotate.z")];
  const [across, down] = [grip.x - pivot.x, grip.y - pivot.y];
  await view.drag(grip, [down - across, -across - down], { keys: ["Control"] });
  expect(await node("b")).toMatchObject({ position: [-40, 100, 0], rotation: [0, 0, 90] });
  expect((await history()).at(-1)).toBe("Rotate 2 nodes");

  await view.click([120, 0, 0]);
  await page.keyboard.press("l");
  await run("selection.set", { ids: [] });
  await view.click([120, 0, 0]);
  expect([await selection(), (await node("straddling")).locked]).toEqual([["floor"], true]);

  await run("scope.enter", { ids: ["b"] });
  expect(await colorAt(-20, 120)).toEqual(ink("b"));
  expect(await colorAt(120, -20)).not.toEqual(ink("b"));
  expect(errors).toEqual([]);
});

test("the command line imports images and exports a 2D scene", () => {
  const folder = temporaryProject({ nodes: [sprite("a", "assets/hero.png")], settings: FLAT });
  const cwd = temporaryFolder({ "hero.png": files[RING], "cut.png": files[RING].slice(0, 70) });
  expect(plinth(["import", folder, "cut.png", "hero.png"], { cwd })).toMatchObject({
    status: 1,
    stdout: "assets/hero.png\n",
    stderr: expect.stringContaining("cut.png is truncated"),
  });
  expect(plinth(["export", join(folder, "scenes/main.scene.json"), "-o", "out.glb"], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("no draw order"),
  });
});
