import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { box } from "./support/editor-driver.ts";
import { panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";

const sized = (id, position, size, more) => ({ id, position, components: { Shape: { size } }, ...more });

async function open(options) {
  const opened = await openInBrowser(options);
  return { ...opened, ...panelsOf(opened.page), view: viewOf(opened.page) };
}

test("pivots, local axes, a dragged copy, snapping, typed amounts and End", async () => {
  const nodes = [
    box("a", [-2, 0, 0], { rotation: [0, 90, 0] }),
    box("b", [2, 0, 0]),
    sized("table", [0, 0, -5], [4, 1, 2]),
  ];
  const { page, view, row, button, node, selection, history, errors } = await open({ nodes });
  await view.lookAt([0, 14, 10]);
  await row("a").click();
  await row("b").click({ modifiers: ["Control"] });
  const typing = (text) => ({ before: () => page.keyboard.type(text) });
  const undo = () => page.keyboard.press("Control+z");
  const positions = async () => [(await node("a")).position, (await node("b")).position];

  await button("Median").click();
  await page.getByRole("menu").getByText("Active Node").click();
  await page.keyboard.press("e");
  await view.drag("rotate.view", [9, 9], typing("y90"));
  expect(await positions()).toEqual([
    [2, 0, 4],
    [2, 0, 0],
  ]);
  await undo();
  await page.keyboard.type("wt");
  await view.drag("move.x", [9, 0], typing("1.5"));
  expect(await positions()).toEqual([
    [-2, 0, -1.5],
    [3.5, 0, 0],
  ]);
  await undo();

  await page.keyboard.type("ty");
  await button("0.5 m").click();
  await page.getByRole("menuitem", { name: "Other Step" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("0,75");
  await page.keyboard.press("Enter");
  await button("0.75 m").waitFor();
  const metre = (await view.at([3, 0, 0])).x - (await view.at([2, 0, 0])).x;
  await view.drag("move.x", [1.3 * metre, 0], { keys: ["Control"] });
  expect((await node("b")).position[0]).toBeCloseTo(3.3, 1);
  await undo();
  await view.drag("move.x", [1.3 * metre, 0], { keys: ["Shift"] });
  const [, copy] = await selection();
  expect([(await node(copy)).position, (await node("b")).position, (await history()).at(-1)]).toEqual([
    [3.5, 0, 0],
    [2, 0, 0],
    "Duplicate 2 nodes",
  ]);
  await undo();

  await row("b").click();
  for (const [now, next, aim, landing] of [
    ["Grid", "Vertex", [1.9, 1, -4.1], [2, 1, -4]],
    ["Vertex", "Surface", [-1, 1, -5], [expect.closeTo(-1, 1), 1, expect.closeTo(-5, 1)]],
  ]) {
    await button(now).click();
    await page.getByRole("menu").getByText(next, { exact: true }).click();
    await view.drag("move.view", [5, 5], { before: () => view.moveTo(aim) });
    expect((await node("b")).position).toEqual(landing);
  }
  // The arrow is now under the view's buttons.
  await view.lookAt([-1, 7, 5], [-1, 1, -5]);
  await view.drag("move.y", [0, -9], typing("3"));
  await page.keyboard.press("End");
  expect([(await node("b")).position[1], (await history()).at(-1), errors]).toEqual([1, "Drop b", []]);
});

test("handles update the Inspector live, cancel, and cost nothing at rest", async () => {
  const nodes = [{ id: "lamp", components: { PointLight: {} } }, sized("wall", [-8, 0, 0], [3, 3, 3])];
  const { page, view, field, node, row, history, errors } = await open({ nodes });
  await view.lookAt([0, 0, 24]);
  await view.click([0, 0, 0]);
  const metre = (await view.at([1, 0, 0])).x - (await view.at([0, 0, 0])).x;
  const shown = async () => Number.parseFloat(await field("Range").inputValue());

  const cancelling = async () => {
    expect(await shown()).toBeCloseTo(7, 1);
    await page.keyboard.press("Escape");
  };
  await view.drag("range", [2 * metre, 0], { before: cancelling });
  expect(await shown()).toBe(5);
  await view.drag("range", [2.1 * metre, 0], { keys: ["Control"] });
  expect([await shown(), await history()]).toEqual([7, ["Select lamp", "Set Range on lamp"]]);

  await row("wall").click({ modifiers: ["Control"] });
  await view.drag("size.x", [metre, 0], { keys: ["Control"] });
  expect(await node("wall")).toMatchObject({
    position: [-7.5, 0, 0],
    components: { Shape: { size: [4, 3, 3] } },
  });

  await view.moveTo(await view.handle("range"));
  await view.idle();
  const activity = await page.evaluate(async () => {
    const { requestAnimationFrame: nextFrame, plinth } = window;
    const { frames } = plinth.stats();
    const asked = [];
    // A loop of any kind would have to ask again, and this sees it ask.
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval", "requestIdleCallback"]) {
      const original = window[name];
      window[name] = (...given) => asked.push(name) && original(...given);
    }
    for (let frame = 0; frame < 90; frame++) await new Promise(nextFrame);
    return { asked, frames: plinth.stats().frames - frames };
  });
  expect([activity, errors]).toEqual([{ asked: [], frames: 0 }, []]);
});

test("a lost focus or another tab in the middle of a drag leaves no half step", async () => {
  const { page, view, history, run, errors } = await open({ nodes: [box("a")] });
  await view.lookAt([4, 5, 6]);
  await view.click([0.3, 1, 0.3]);
  const text = await view.text();
  const interruptions = [
    () => page.evaluate(() => dispatchEvent(new Event("blur"))),
    () => run("scene.new").then(() => run("scene.close")),
    () => page.keyboard.press("Control+z"),
  ];
  for (const interrupt of interruptions) {
    await view.drag("move.x", [40, 0], { before: () => interrupt().then(() => view.moveTo([3, 0, 0])) });
    expect([await view.text(), await history()]).toEqual([text, ["Select a"]]);
  }
  expect(errors).toEqual([]);
});

test.each([1, 1.25, 1.5, 2])(
  "clicks and boxes are exact at a pixel ratio of %s",
  async (deviceScaleFactor) => {
    const nodes = [
      sized("wall", [0, 0, 0], [4, 4, 0.01]),
      box("behind", [0, 1, -3]),
      box("mirrored", [-4, 0, 0], { scale: [-1, 1, 1] }),
      sized("back", [0, -10, -9], [60, 30, 1], { locked: true }),
      { id: "lamp", position: [1, 3, -2], components: { PointLight: {} } },
      { id: "lampBehind", position: [0, 2, 30], components: { PointLight: {} } },
    ];
    const { page, view, selection, button, row, errors } = await open({
      nodes,
      deviceScaleFactor,
      viewport: { width: 1100, height: 700 },
    });
    await view.lookAt([0, 2, 14], [0, 2, 0]);
    await page.keyboard.press("q");
    const edge = await view.at([2, 0.7, 0]);
    const selectedBy = async (action) => {
      await view.click(await view.within(0.5, 0.95));
      await action();
      return selection();
    };
    expect(await selectedBy(() => view.click({ x: edge.x - 1.5, y: edge.y }))).toEqual(["wall"]);
    expect(await selectedBy(() => view.click({ x: edge.x + 1.5, y: edge.y }))).toEqual([]);
    expect(await selectedBy(() => view.drag({ x: edge.x + 30, y: edge.y }, [-32, 9]))).toEqual(["wall"]);
    expect(await selectedBy(() => view.drag({ x: edge.x + 30, y: edge.y }, [-28, 9]))).toEqual([]);
    if (deviceScaleFactor !== 1.25) return;

    const [from, to] = [await view.at([-5, 4.5, 0]), await view.at([3, -0.5, 0])];
    const boxAll = (keys) => view.drag(from, [to.x - from.x, to.y - from.y], { keys });
    expect(await selectedBy(boxAll)).toEqual(["wall", "mirrored", "lamp"]);
    await button("Select Through").click();
    await boxAll(["Control"]);
    expect(await selection()).toEqual(["behind"]);
    await boxAll(["Shift"]);
    expect(await selection()).toEqual(["wall", "behind", "mirrored", "lamp"]);
    await button("Select Through").click();

    await row("wall").getByRole("button", { name: "Lock" }).click();
    expect(await selectedBy(boxAll)).toEqual(["behind", "mirrored", "lamp"]);
    expect(await selectedBy(() => view.click([0, 1.5, -2.5]))).toEqual(["behind"]);
    expect([await view.text(), errors]).toEqual([expect.stringMatching(/"id":"wall".*"locked":true/), []]);
  },
);

test("the menu lists what is under the cursor, and a scope dims and shuts out the rest", async () => {
  const nodes = [
    { id: "house" },
    sized("bed", [0, 0, 0], [2, 2, 2], { parent: "house" }),
    sized("fence", [1.5, 0, 3], [4, 2, 0.2]),
  ];
  const { page, view, selection, row, button, errors } = await open({ nodes, pixels: true });
  await view.lookAt([0, 1, 12], [0, 1, 0]);
  const [overlap, fenceAlone] = [
    [0.5, 1.3, 1],
    [2.7, 1.3, 3.1],
  ];
  await view.click(overlap, { button: "right" });
  await page.getByRole("menuitem", { name: "Select Under Cursor" }).click();
  await page.getByRole("menuitem", { name: "bed" }).waitFor();
  expect(await page.getByRole("menu").last().getByRole("menuitem").allTextContents()).toEqual([
    "fence",
    "bed",
  ]);
  await page.getByRole("menuitem", { name: "bed" }).click();
  await expect.poll(selection).toEqual(["bed"]);

  const red = async (place) => (await view.pixels(place))[0][0];
  const [bedBefore, fenceBefore] = [await red([-0.7, 1.6, 1]), await red(fenceAlone)];
  await row("house").click();
  await page.keyboard.type("qi");
  expect(await red(fenceAlone)).toBeLessThan(fenceBefore * 0.6);
  expect(Math.abs((await red([-0.7, 1.6, 1])) - bedBefore)).toBeLessThan(4);
  await view.click(fenceAlone);
  expect(await selection()).toEqual([]);
  await view.click(overlap);
  expect(await selection()).toEqual(["bed"]);
  await button("Leave this scope").click();
  await view.click(overlap);
  expect([await selection(), errors]).toEqual([["fence"], []]);
});

test("spot, camera and audio handles drag, a pinned gizmo outlasts the selection, and Undo reselects", async () => {
  const nodes = [
    { id: "spot", rotation: [-90, 0, 0], components: { SpotLight: { range: 4 } } },
    { id: "eye", rotation: [0, -90, 0], components: { Camera: {} } },
    { id: "sound", components: { AudioSource: {} } },
  ];
  const { page, view, row, node, selection, errors } = await open({ nodes });
  await view.lookAt([0, 0, 20]);
  const dragged = async (id, handle, point) => {
    await row(id).click();
    await view.drag(handle, [5, 5], { keys: ["Control"], before: () => view.moveTo(point) });
    return Object.values((await node(id)).components)[0];
  };
  expect(await dragged("spot", "outerAngle", [1, -4, 0])).toMatchObject({ outerAngle: 15, innerAngle: 15 });
  expect((await dragged("eye", "fov", [2, 2, 0])).fov).toBe(90);
  expect((await dragged("sound", "maxDistance", [7, 0, 0])).maxDistance).toBe(7);

  await row("sound").click({ button: "right" });
  await page.getByRole("menu").getByText("Pin Gizmo").click();
  await view.click(await view.within(0.2, 0.8));
  await view.drag("pin.sound.move.x", [9, 0], { before: () => page.keyboard.type("3") });
  expect([await selection(), (await node("sound")).position]).toEqual([[], [3, 0, 0]]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  expect([await selection(), (await node("sound")).position, errors]).toEqual([["sound"], [0, 0, 0], []]);
});
