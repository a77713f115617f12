import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { writeFiles } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";
import { hdr } from "./support/panorama.ts";
import { png, rawPng } from "./support/sprites.ts";
import { brightness, viewOf } from "./support/view.ts";

const TILE = png(["rg", "by"], 16);
const normalMap = (color) => rawPng({ width: 1, height: 1, rows: [[...color, 255]] });
const shape = (id, position, Shape) => ({ id, name: id, position, components: { Shape } });

/** Names a pixel by its hue, however it is lit. */
function hueOf([red, green, blue]) {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 45) return "grey";
  if (Math.min(red, green) - blue > 60) return "y";
  if (Math.min(red, blue) - green > 60) return "magenta";
  return red > Math.max(green, blue) ? "r" : green > blue ? "g" : "b";
}

async function open(project) {
  const opened = await openInBrowser({ ...project, pixels: true });
  const { page, folder } = opened;
  const [view, panels] = [viewOf(page), panelsOf(page)];
  const pixel = async (place) => (await view.pixels(place))[0];
  const middleOf = async (locator, across = 0.5, down = 0.5) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width * across, y: y + height * down };
  };
  return {
    ...opened,
    ...panels,
    view,
    pixel,
    middleOf,
    async hues(...places) {
      const found = [];
      for (const place of places) found.push(hueOf(await pixel(place)));
      return found;
    },
    /** Drags a card from Assets. `before` runs while it is held over the place. */
    async dropCard(name, place, before) {
      await panels.pointAt(panels.card(name));
      await page.mouse.down();
      await view.moveTo(place, 3);
      await before?.();
      await page.mouse.up();
      await view.idle();
    },
    item: (name) => page.locator(".menu-item").filter({ has: page.getByText(name, { exact: true }) }),
    json: (path) => JSON.parse(readFileSync(join(folder, path), "utf8")),
  };
}

test("a dropped texture tiles by the metre on shapes of any size, and follows its file", async () => {
  const { view, hues, dropCard, history, run, folder, errors } = await open({
    nodes: [shape("wall", [-1, 0, 0], { size: [4, 2, 1] }), shape("post", [2, 0, 0], { size: [1, 3, 1] })],
    files: { "assets/tile.png": TILE },
  });
  await view.lookAt([0, 1.5, 6], [0, 1.5, 0]);
  const wall = [
    [-2.75, 1.75, 0.5],
    [-2.25, 1.75, 0.5],
    [-1.75, 1.25, 0.5],
    [0.75, 0.25, 0.5],
  ];
  await dropCard("tile.png", wall[0], async () => {
    await view.idle();
    await view.moveTo(wall[1]);
    expect(await hues(wall[0])).toEqual(["r"]);
    expect(await history()).toEqual([]);
  });
  expect(await hues(...wall)).toEqual(["r", "g", "b", "y"]);
  await dropCard("tile.png", [2, 1, 0.5]);
  expect(await hues([1.75, 2.75, 0.5], [2.25, 1.75, 0.5])).toEqual(["r", "g"]);
  expect(await run("problems.list")).toEqual([]);
  expect(await history()).toEqual(["Apply tile.png to wall", "Apply tile.png to post"]);

  const [{ id, baseMap }, ...others] = JSON.parse(await view.text()).resources;
  expect(others).toEqual([]);
  await run("resource.set", { id, path: "baseMap", value: { ...baseMap, tiling: "triplanar" } });
  // The post's left edge is half a metre off the world's grid.
  expect(await hues([1.75, 2.75, 0.5], wall[0])).toEqual(["g", "r"]);
  writeFiles(folder, { "assets/tile.png": png(["b"], 8) });
  await expect.poll(() => hues(wall[0])).toEqual(["b"]);
  await run("resource.set", { id, path: "baseMap", value: { texture: { path: "gone.png" } } });
  expect(await hues(wall[0])).toEqual(["magenta"]);
  expect(errors).toEqual([]);
});

test("cut-out, blending, and normal and emissive textures show, with holes in the shadow too", async () => {
  const holes = { texture: { path: "holes.png" }, repeat: [0.25, 0.25] };
  const { view, hues, pixel, run, errors } = await open({
    nodes: [
      shape("floor", [0, -1, 0], { size: [30, 1, 30], material: { res: "white" } }),
      shape("roof", [0, 2, 0], { size: [8, 0.01, 4], material: { res: "leaf" } }),
      { id: "sun", position: [0, 9, 9], rotation: [-90, 0, 0], components: { DirectionalLight: {} } },
    ],
    resources: [
      { id: "white", type: "Material" },
      { id: "leaf", type: "Material", alpha: "cutout", doubleSided: true, baseMap: holes },
    ],
    files: {
      "holes.png": png(["g."], 16),
      "away.png": normalMap([200, 200, 210]),
      "towards.png": normalMap([55, 55, 210]),
      "tile.png": TILE,
    },
  });
  await view.lookAt([0, 6, 12], [0, 1, 0]);
  const [leaf, hole] = [
    [1, 2.01, 0],
    [3, 2.01, 0],
  ];
  expect(await hues(leaf, hole)).toEqual(["g", "grey"]);
  const light = async (place) => brightness(await pixel(place));
  const [shaded, lit] = [await light([1, 0, 1]), await light([3, 0, 1])];
  expect(shaded).toBeLessThan(lit - 100);
  const set = (id, path, value) => run("resource.set", { id, path, value });
  await set("leaf", "alpha", "auto");
  expect(await hues(hole)).toEqual(["magenta"]);
  await set("leaf", "alpha", "blend");
  expect(await hues(leaf, hole)).toEqual(["g", "grey"]);

  const clearing = [6.25, 0, 3.25];
  // A low sun from the image's bottom left, as the floor has it.
  await run("node.set", { ids: ["sun"], path: "rotation", value: [-25, -45, 0] });
  const flat = await light(clearing);
  for (const tiling of ["repeat", "triplanar"]) {
    await set("white", "normalMap", { texture: { path: "towards.png" }, tiling });
    expect(await light(clearing)).toBeGreaterThan(flat + 30);
    await set("white", "normalMap", { texture: { path: "away.png" }, tiling });
    expect(await light(clearing)).toBeLessThan(flat - 30);
  }
  for (const [path, value] of Object.entries({ color: "#000000", emissive: "#ffffff" }))
    await set("white", path, value);
  for (const path of ["emissiveMap", "surfaceMap", "occlusionMap"])
    await set("white", path, { texture: { path: "tile.png" }, tiling: "triplanar" });
  expect(await hues(clearing)).toEqual(["r"]);
  expect(errors).toEqual([]);
});

test("a resource row says where its value lives, and its buttons and menu work", async () => {
  const red = { material: { res: "red" } };
  const { page, view, hues, button, field, item, run, node, json, dropCard, middleOf, card, errors } =
    await open({
      nodes: ["a", "b", "c"].map((id, index) => shape(id, [index * 2, 0, 0], red)),
      resources: [{ id: "red", type: "Material", color: "#cc2020" }],
      files: { "assets/tile.png": TILE },
    });
  await view.lookAt([2, 1, 5], [2, 0.5, 0]);
  await run("selection.set", { ids: ["a"] });
  const caption = () => button("Material").textContent();
  const more = async (name) => {
    await button("More").click();
    await item(name).click();
  };
  const reasons = async () => {
    await button("More").click();
    const tips = await page
      .locator(".menu-item")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.tip ?? ""));
    await page.keyboard.press("Escape");
    return tips;
  };
  expect(await caption()).toBe("inline ×3");
  const noFile = "It is inline, so it has no file";
  expect(await reasons()).toEqual(["", "", expect.stringContaining("no inline resources"), noFile, noFile]);
  await button("Edit Material").click();
  expect(await field("Color").count()).toBe(0);
  await button("Edit Material").click();

  await more("Make Unique");
  await expect.poll(caption).toBe("inline");
  await field("Color").fill("#ffffff");
  await page.keyboard.press("Enter");
  await button("Base").scrollIntoViewIfNeeded();
  await dropCard("tile.png", await middleOf(button("Base")));
  await button("Base details").click();
  await field("Base Repeat X").fill("0.5");
  await page.keyboard.press("Enter");
  expect(await hues([0.25, 0.25, 0.5], [2, 0.5, 0.5])).toEqual(["b", "r"]);

  await run("selection.set", { ids: ["b"] });
  await expect.poll(caption).toBe("inline ×2");
  await more("Save as File…");
  await field("Path").fill("paints/red");
  await page.keyboard.press("Enter");
  await expect.poll(caption).toBe("red.material.json");
  expect((await node("c")).components.Shape.material.asset).toBe(json("paints/red.material.json").id);
  await button("Clear Material").click();
  await expect.poll(caption).toBe("None");
  await dropCard("tile.png", await middleOf(button("Material")));
  await expect.poll(caption).toBe("inline");
  await button("Load Material").click();
  await page.getByRole("option", { name: "red.material.json" }).click();
  await expect.poll(caption).toBe("red.material.json");
  await more("Show in Assets");
  await dropCard("red.material.json", [0.25, 0.25, 0.5]);
  expect((await node("a")).components.Shape.material.path).toBe("paints/red.material.json");
  await card("red.material.json").locator("img").waitFor();
  expect(await card("red.material.json").locator(".asset-badge").isVisible()).toBe(true);
  await more("Open");
  await button("Save").waitFor();
  expect(errors).toEqual([]);
});

test("the material and texture editors have their own history, and show unsaved edits in the scene", async () => {
  const path = "assets/wall.material.json";
  const { page, view, hues, pixel, button, field, item, run, json, history, middleOf, errors } = await open({
    viewport: { width: 1500, height: 900 },
    nodes: [shape("wall", [0, 0, 0], { size: [40, 40, 1], material: { path } })],
    files: {
      [path]: JSON.stringify({ plinth: 1, id: "res_wall", color: "#cc2020" }),
      "assets/tile.png": png(["rg", "b."]),
    },
  });
  await view.lookAt([0, 20, 3], [0, 20, 0]);
  const inScene = await view.within(0.03, 0.2);
  const key = await run("asset.open", { path });
  const onCube = await middleOf(page.getByRole("application", { name: "Preview" }), 0.65, 0.55);
  await field("Color").fill("#2020cc");
  await page.keyboard.press("Enter");
  expect(await hues(inScene, onCube)).toEqual(["b", "b"]);
  expect([json(path).color, await history()]).toEqual(["#cc2020", []]);
  await page.keyboard.press("Control+z");
  expect(await hues(inScene, onCube)).toEqual(["r", "r"]);
  await button("Redo").last().click();
  for (const [from, to] of [
    [path, "assets/stone.material.json"],
    ["assets/stone.material.json", path],
  ]) {
    await run("asset.move", { from, to });
    await expect.poll(() => page.locator(".tool-tab-title").getAttribute("data-tip")).toBe(to);
    expect([await run("asset.open", { path: to }), await hues(inScene, onCube)]).toEqual([key, ["b", "b"]]);
  }
  await page.keyboard.press("Control+s");
  await expect.poll(() => json(path)).toMatchObject({ id: "res_wall", color: "#2020cc" });
  await view.idle();
  await run("tool.close", { key });
  const plain = await run("tool.open", { id: "resource", path });
  expect(await field("Color").inputValue()).toBe("#2020CC");
  await run("tool.close", { key: plain });

  await run("material.apply", { ids: ["wall"], path: "assets/tile.png" });
  await run("asset.open", { path: "assets/tile.png" });
  const nearMiddle = await middleOf(page.getByRole("img", { name: "Texture" }), 0.47, 0.47);
  const blurred = await pixel(inScene);
  await button("Filter").click();
  await item("Nearest").click();
  expect(await pixel(nearMiddle)).toEqual([200, 30, 40]);
  expect(await pixel(inScene)).not.toEqual(blurred);
  await button("G").click();
  expect(await pixel(nearMiddle)).toEqual([30, 30, 30]);
  await button("A").click();
  await button("Mip 0").click();
  await item("Mip 1: 1 × 1").click();
  expect((await pixel(nearMiddle))[0]).toBeCloseTo(191, -0.5);
  await button("All").click();
  await page.getByRole("checkbox", { name: "Mips" }).click();
  await button("Color Space").click();
  await item("Linear").click();
  expect((await pixel(nearMiddle))[1]).toBeCloseTo(96, -0.5);
  await button("Save").click();
  await view.idle();
  expect(json("assets/tile.png.meta.json").import).toEqual({
    filter: "nearest",
    mips: false,
    colorSpace: "linear",
  });
  expect(errors).toEqual([]);
});

test("the environment sets the sky, fog, exposure and HDR light", async () => {
  // Green above, and below red towards −Z and blue towards +Z.
  const sky = hdr((across, down) =>
    down < 0.43 ? [0.05, 1, 0.05] : across < 0.5 ? [1, 0.05, 0.05] : [0.05, 0.05, 1],
  );
  const { page, view, hues, pixel, run, selection, card, dropCard, button, field, item, errors } = await open(
    {
      nodes: [
        shape("near", [0, 0, 0], { size: [2, 2, 2], material: { res: "white" } }),
        shape("far", [-25, 0, -80], { size: [9, 9, 9] }),
      ],
      resources: [{ id: "white", type: "Material" }],
      files: { "assets/sky.hdr": sky },
    },
  );
  await view.lookAt([0, 3.5, 7], [0, 3, 0]);
  const [high, level] = [await view.within(0.7, 0.03), await view.within(0.8, 0.52)];
  const [top, front, far] = [
    [0.5, 2, 0],
    [0.5, 0.7, 1],
    [-25, 4, -75.5],
  ];
  const plain = [await pixel(high), await pixel(front)];
  const id = await run("environment.edit");
  expect(await selection()).toEqual([id]);
  expect([await pixel(high), await pixel(front)]).toEqual(plain);
  const set = async (values) => {
    for (const [name, value] of Object.entries(values))
      await run("node.set", { ids: [id], path: `components.Environment.${name}`, value });
  };
  await field("Zenith").fill("#cc2020");
  await page.keyboard.press("Enter");
  await set({ fog: true, fogColor: "#20cc20", fogEnd: 60 });
  expect(await hues(high, far, front)).toEqual(["r", "g", "grey"]);
  await set({ fog: false, exposure: -2 });
  expect(brightness(await pixel(front))).toBeLessThan(brightness(plain[1]) * 0.6);

  await set({ exposure: 0, defaultSun: false });
  await run("asset.reveal", { path: "assets/sky.hdr" });
  await dropCard("sky.hdr", level);
  await card("sky.hdr").locator("img").waitFor();
  expect(await hues(high, level, top, front)).toEqual(["g", "r", "g", "b"]);
  // A quarter turn to the left takes what was ahead to the left, and brings what was behind to the right.
  await set({ hdrAngle: 90 });
  expect(await hues(level)).toEqual(["b"]);
  await view.lookAt([7, 3.5, 0], [0, 3, 0]);
  expect(await hues(level, [1, 0.7, 0.5])).toEqual(["r", "b"]);
  await button("HDR").click();
  await item("None").click();
  expect(await hues(high, top)).toEqual(["r", "grey"]);
  expect(errors).toEqual([]);
});
