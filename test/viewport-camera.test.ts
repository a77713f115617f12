import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { box } from "./support/editor-driver.ts";
import { panelsOf } from "./support/panels.ts";
import { distance, viewOf } from "./support/view.ts";

const nodes = [box("crate"), box("far", [30, 0, 0])];
const MIDDLE = [0, 0.5, 0];
const CORNER = [0.4, 0.9, 0.5];

test("orbit, pan, zoom, pinch and framing", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const view = viewOf(page);
  const [centre, aside] = [await view.within(0.5, 0.5), await view.within(0.2, 0.7)];

  for (const how of [{ button: "middle" }, { keys: ["Alt"] }]) {
    await view.lookAt([0, 0.5, 6], MIDDLE);
    const before = await view.at([0, 0.5, 2]);
    await view.drag(aside, [100, 0], how);
    expect(distance(await view.at(MIDDLE), centre)).toBeLessThan(1);
    expect((await view.at([0, 0.5, 2])).x).toBeGreaterThan(before.x + 50);
  }

  for (const how of [{ button: "middle", keys: ["Shift"] }, { keys: ["Alt", "Shift"] }]) {
    await view.lookAt([0, 0.5, 6], MIDDLE);
    const from = await view.at(CORNER);
    await view.drag(from, [-70, 40], how);
    expect(distance(await view.at(CORNER), { x: from.x - 70, y: from.y + 40 })).toBeLessThan(1);
  }

  const spread = async () => distance(await view.at(CORNER), await view.at(MIDDLE));
  await page.evaluate(() =>
    addEventListener("wheel", (event) => (window.pageWouldZoom ||= !event.defaultPrevented)),
  );
  for (const [keys, amount] of [
    [[], -200],
    [["Control"], -20],
  ]) {
    const [from, before] = [await view.moveTo(CORNER), await spread()];
    await view.holding(keys, () => page.mouse.wheel(0, amount));
    await expect.poll(spread).toBeGreaterThan(before * 1.1);
    expect(distance(await view.at(CORNER), from)).toBeLessThan(1);
  }
  expect(await page.evaluate(() => window.pageWouldZoom)).toBe(false);

  await panelsOf(page).row("far").click();
  await page.keyboard.press("f");
  await view.idle();
  expect(distance(await view.at([30, 0.5, 0]), centre)).toBeLessThan(1);
  expect(errors).toEqual([]);
});

test("flying follows physical keys, and only a still right click opens the menu", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const view = viewOf(page);
  const { selection, nodes: sceneNodes } = panelsOf(page);
  const session = await page.context().newCDPSession(page);
  const aside = await view.within(0.2, 0.7);
  await view.lookAt([0, 0.5, 60], MIDDLE);
  const before = await view.at([0, 5, 0]);

  // On AZERTY the key in W's place says Z.
  const key = (type) => session.send("Input.dispatchKeyEvent", { type, code: "KeyW", key: "z" });
  const fly = async () => {
    await key("keyDown");
    await expect.poll(async () => (await view.at([0, 5, 0])).y).toBeLessThan(before.y - 2);
    await key("keyUp");
  };
  await view.drag(aside, [0, 0], { button: "right", before: fly });
  await view.drag(aside, [30, 0], { button: "right" });
  expect((await view.at(MIDDLE)).x).toBeLessThan(before.x - 20);
  expect(await page.getByRole("menu").count()).toBe(0);

  await view.lookAt([0, 6, 6]);
  await view.drag(await view.at([0, 1, 0]), [2, 1], { button: "right" });
  expect(await selection()).toEqual(["crate"]);
  await page.getByRole("menuitem", { name: "Create" }).click();
  await page.getByRole("menuitem", { name: "Empty" }).click();
  const empty = (await sceneNodes()).find(({ name }) => name === "Empty");
  expect(empty.position).toEqual([expect.closeTo(0, 1), 1, expect.closeTo(0, 1)]);
  expect(errors).toEqual([]);
});

test("the orientation widget gives orthographic axis views", async () => {
  const { page } = await openInBrowser({ nodes });
  const view = viewOf(page);
  await view.lookAt([0, 0, 10]);
  const { x, y, width } = await view.box();
  await view.click({ x: x + width - 55, y: y + 25 });
  await panelsOf(page).button("Top Orthographic").waitFor();
  expect(distance(await view.at([2, 0, 1]), await view.at([2, 5, 1]))).toBeLessThan(0.01);
  await panelsOf(page).button("Top Orthographic").click();
  await page.getByRole("menu").getByText("Perspective").click();
  expect(distance(await view.at([2, 0, 1]), await view.at([2, 5, 1]))).toBeGreaterThan(20);
});

test("in a narrow view, the bar stays clear of the orientation widget", async () => {
  for (const width of [1100, 900]) {
    const { page, close } = await openInBrowser({ nodes, viewport: { width, height: 600 } });
    const [bar, corner] = [
      await page.locator(".viewport-bar").boundingBox(),
      await viewOf(page).within(1, 0),
    ];
    // The widget is a disc of 90 px, 10 px from the edge.
    expect(bar.x + bar.width).toBeLessThan(corner.x - 100);
    expect(bar.height < 40, "it is one row").toBe(width === 1100);
    await close();
  }
});
